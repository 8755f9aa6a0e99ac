"""What goes on paper or into Markdown, as documents that know nothing of pages or Qt."""
