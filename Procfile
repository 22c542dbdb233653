worker: python -m chatbot run
