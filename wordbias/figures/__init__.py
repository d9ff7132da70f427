"""Tables to Plotly figures, for page, report and notebook alike. They are plain data, to spare the import."""
