"""Between the database and `learning`. Only workers import this, because it loads scikit-learn."""
