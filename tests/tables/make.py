"""Writes the binary tables beside it. Needs numpy, scipy, openpyxl, odfpy and xlwt."""

import datetime
import os

import numpy as np
import openpyxl
import scipy.io
import xlwt
from odf import opendocument, table, text

os.chdir(os.path.dirname(os.path.abspath(__file__)))
X = np.array([[1.5, 3], [-2, 0.25], [1.234, 7], [4, 1e-9], [5, 6]])
y = np.array([1, 0, 0, 1, 1])
WORDS = ["no", "yes"]
ROWS = [["Trees of 2020"], [], ["size", "age", "kept"], *([a, b, WORDS[c]] for (a, b), c in zip(X.tolist(), y))]
SHEETS = {"About": [["Measured in May"]], "数据": ROWS, "Other": [["p", "q", "r"], [7, 8, True], [9, 10.5, False]]}

book = openpyxl.Workbook()
book.remove(book.active)
for name, rows in SHEETS.items():
    sheet = book.create_sheet(name)
    for r, row in enumerate(rows):
        for c, value in enumerate(row):
            sheet.cell(r + 2, c + 3, value)
book["数据"]["H6"] = "check this one"
dated = book.create_sheet("Dated")
for row in [["day", "a", "b", "c"], *([datetime.date(2020, 1, k + 1), k + 0.5, "#N/A" if k == 2 else 9 - k, k % 2] for k in range(12))]:
    dated.append(row)
book.save("trees.xlsx")

book = xlwt.Workbook()
for name, rows in SHEETS.items():
    sheet = book.add_sheet(name)
    for r, row in enumerate(rows):
        for c, value in enumerate(row):
            sheet.write(r + 1, c + 2, value)
book.save("trees.xls")


def ods(path, sheets, copies=1):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        sheet = table.Table(name=name)
        for row in rows:
            line = table.TableRow(numberrowsrepeated=copies)
            for value in row:
                if isinstance(value, bool):
                    cell = table.TableCell(valuetype="boolean", booleanvalue=value)
                elif isinstance(value, str):
                    cell = table.TableCell(valuetype="string")
                    cell.addElement(text.P(text=value))
                else:
                    cell = table.TableCell(valuetype="float", value=value, numbercolumnsrepeated=copies)
                line.addElement(cell)
            # As LibreOffice pads a formatted sheet.
            line.addElement(table.TableCell(numbercolumnsrepeated=16000))
            sheet.addElement(line)
        padding = table.TableRow(numberrowsrepeated=1_000_000)
        padding.addElement(table.TableCell(numbercolumnsrepeated=16000))
        sheet.addElement(padding)
        book.spreadsheet.addElement(sheet)
    book.save(path)


ods("trees.ods", SHEETS)
ods("repeats.ods", {"Huge": [[1.0]]}, copies=9000)

variables = {"note": "trees", "Xval": X[::-1] + 1, "yval": y[::-1], "X": X, "y": y.astype(np.int32), "C": 1.0}
scipy.io.savemat("trees.mat", variables, do_compression=True)
scipy.io.savemat("lying.mat", {"data": X.T, "labels": y == 1, "options": {"c": 1}})
scipy.io.savemat("cells.mat", {"meas": X, "species": np.array([WORDS[k] for k in y], dtype=object)})
scipy.io.savemat("zeros.mat", {"X": np.zeros((4000, 3000), np.uint8)}, do_compression=True)
np.save("trees.npy", np.column_stack([X, y]))
np.save("fortran.npy", np.asfortranarray(np.column_stack([X, y])).astype(">f8"))
np.save("objects.npy", np.array([[1, 2, "a"]], dtype=object))
np.savez_compressed("trees.npz", X=X, y=np.array(WORDS)[y])
