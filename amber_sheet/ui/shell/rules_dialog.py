"""Help > Rules: the glossary and the reference, with a search box."""

from collections.abc import Sequence

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextBrowser, QTextEdit, QWidget

from amber_sheet.presentation.sentences.log_text import markdown_escaped
from amber_sheet.program.bundled import resource
from amber_sheet.text.explanation import Explanation
from amber_sheet.text.grammar import folded
from amber_sheet.ui.forms.controls.dialog import Dialog
from amber_sheet.ui.forms.controls.fields import LineEdit
from amber_sheet.ui.forms.layout.boxes import column, grows
from amber_sheet.ui.forms.layout.palette import colour


class RulesDialog(Dialog):
    def __init__(
        self, parent: QWidget, glossary: Sequence[Explanation], word: Explanation | None = None
    ) -> None:
        super().__init__(parent, "Rules")
        _, *self._sections = ("\n" + resource("rules.md", "docs").read_text(encoding="utf-8")).split("\n## ")
        self._glossary, self._word = sorted(glossary), word
        self.words, self.text = LineEdit("Search the rules"), QTextBrowser()
        self.words.setPlaceholderText("Search the rules")
        self.text.setAccessibleName("The rules")
        self.text.setOpenLinks(False)
        self.words.textChanged.connect(self._narrow)
        self.add_close_button()
        self.fill(column(self.words, grows(self.text)), size=(44, 36))
        self._narrow("")
        self.words.setFocus()

    def _narrow(self, typed: str) -> None:
        words = folded(typed).split()
        texts = (*self._sections, *(entry.text for entry in self._glossary))
        # Words that stand together somewhere are looked for as a phrase.
        if words and any(" ".join(words) in " ".join(folded(text).split()) for text in texts):
            words = [" ".join(words)]
        found = [
            f"## {section}"
            for section in self._sections
            if all(word in " ".join(folded(section).split()) for word in words)
        ]
        entries = [
            entry
            for entry in self._glossary
            if all(word in folded(f"{entry.title} {entry.gist} {entry.in_full}") for word in words)
        ]
        glossary = (
            [
                "## Glossary\n",
                *(
                    f"**{markdown_escaped(entry.title)}.** {markdown_escaped(entry.in_full)}\n"
                    for entry in entries
                ),
            ]
            if entries
            else []
        )
        if self._word and not words:
            # The word in hand comes first, and then the part of the rules that says more.
            found.sort(
                key=lambda section: not section.startswith(f"## {self._word.section if self._word else ''}\n")
            )
            found.insert(
                0, f"# {markdown_escaped(self._word.title)}\n\n{markdown_escaped(self._word.in_full)}\n"
            )
        self.text.setMarkdown(
            "\n".join(glossary + found if words else found + glossary)
            or "Nothing in the rules has all of those words."
        )
        marks = []
        for word in words:
            cursor = QTextCursor(self.text.document())
            while not (cursor := self.text.document().find(word, cursor)).isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(colour("tint"))
                mark.format.setFontUnderline(True)
                marks.append(mark)
        self.text.setExtraSelections(marks)
        if marks:
            self.text.setTextCursor(QTextCursor(marks[0].cursor.block()))
