"""Copies text for the table's chat."""

from PySide6.QtWidgets import QApplication

from amber_sheet.presentation.chronicle import copied_secrets_warning
from amber_sheet.ui.document.document import Document


def copy_for_the_chat(document: Document, text: str, news: str) -> None:
    """Put the text on the clipboard and say `news`, or warn if someone has typed a hidden name into it."""
    QApplication.clipboard().setText(text)
    if warning := copied_secrets_warning(document.campaign, text):
        document.refused.emit(warning)
    else:
        document.said.emit(news)
