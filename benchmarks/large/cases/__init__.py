"""What is measured. A scene is a list of cases, each of which may need those before it."""
