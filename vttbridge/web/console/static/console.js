// Keeps pages fresh, and sends forms without leaving them.
