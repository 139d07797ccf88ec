"""The picture at the head of a page, shown whole, as the button that changes it."""

from collections.abc import Iterator

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import NotePage
from amber_sheet.storage.format.pictures import picture_of
from amber_sheet.storage.picture_files import LONGEST_LANDSCAPE_SIDE
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.binding import RowState
from amber_sheet.ui.forms.binding.rows import Row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.pictures.card_button import CardButton
from amber_sheet.ui.sheets.common.pictures.model import PictureModel

# In lines of text.
TALLEST, WIDEST = 13, 26


class PagePictureModel(PictureModel):
    def build(self, c: Campaign) -> Iterator[Row]:
        # A session's page may not be written yet, and a shared one is a stub, which has its picture too.
        page = c.records.find(NotePage, self.id) or NotePage(id="unwritten", name="", stub=True)
        yield from self.rows_for(c, page)
        yield Row("has-picture", "", shown=bool(page.portrait), reason="It is your MC's." * page.stub)
        yield Row("no-picture", "", shown=not (page.portrait or page.stub))


class PagePicture(CardButton):
    def __init__(self, model: PagePictureModel, prompts: Prompts) -> None:
        super().__init__(model, prompts, (TALLEST, TALLEST), LONGEST_LANDSCAPE_SIDE)
        explained(self, term("page"))

    def _show(self, row: RowState) -> None:
        super()._show(row)
        if picture := self.art and self.art.own and picture_of(self.art.own.encoded):
            scale = min(WIDEST / picture.width, TALLEST / picture.height)
            self.set_shape((max(2, picture.width * scale), max(2, picture.height * scale)))
