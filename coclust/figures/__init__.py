"""DataFrames -> Plotly figures, for the dashboard, the report and notebooks."""
