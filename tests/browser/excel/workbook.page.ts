// Hands the Excel host to the Workbook suite.

import { excelWorkbook } from "../../../addin/excel/workbook.ts";

Object.assign(window, { workbook: excelWorkbook });
