
// Streamlit awaits an import before each call, so older data can arrive after newer data.
export default function (component) {
  const { data, parentElement } = component;
  if (data.stamp < parentElement.coclustStamp) return undefined;
  parentElement.coclustStamp = data.stamp;
  return render(component);
}
