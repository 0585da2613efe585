import { EditorView, minimalSetup } from "codemirror";
import { report, root } from "./page.js";

const show = EditorView.updateListener.of(({ state }) => report(state.doc.toJSON().join("|")));
new EditorView({ parent: root, doc: "old", extensions: [minimalSetup, show] });
