"""A Word file as its reader sees it."""

from io import BytesIO

import docx


class WordFile:
    def __init__(self, data):
        self.file = docx.Document(BytesIO(data))
        self.paragraphs = [paragraph.text for paragraph in self.file.paragraphs]
        self.header = self.file.sections[0].header.paragraphs[0].text

    def find(self, path):
        return self.file.element.xpath(path)

    @property
    def boxes(self):
        """The paragraphs of each text box."""
        return [[p.text.replace("\xa0", " ") for p in box] for box in self.find("//w:txbxContent")]

    @property
    def gaps(self):
        return [run.text for run in self.find("//w:r[w:rPr/w:highlight]")]

    @property
    def tables(self):
        """By caption, without its number: the rows under the headings."""
        return {
            table._tbl.getprevious().text.partition(". ")[2]: [
                [cell.text for cell in row.cells] for row in table.rows[1:]
            ]
            for table in self.file.tables
        }
