import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { report, root } from "./page.js";

ModuleRegistry.registerModules([AllCommunityModule]);
root.style.height = "400px";
createGrid(root, {
  rowHeight: 40,
  rowData: Array.from({ length: 5000 }, (_, i) => ({ name: `Item ${i}`, stock: i })),
  columnDefs: [{ field: "name", editable: true }, { field: "stock" }],
  rowSelection: { mode: "multiRow" },
  onCellValueChanged: ({ data }) => report(data),
  onSelectionChanged: ({ api }) => report(api.getSelectedRows().map(({ stock }) => stock)),
  onSortChanged: ({ columns }) => report(columns[0].getSort()),
});
