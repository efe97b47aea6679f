import { workbookSuite } from "../workbook-suite.ts";
import { FakeExcel } from "./excel.ts";

workbookSuite(async (page) => {
  await new FakeExcel(page).open();
  await page.addScriptTag({ url: "workbook.page.js" });
});
