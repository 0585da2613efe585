import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { report, root } from "./page.js";

const editor = createEditor({ namespace: "page", onError: reportError });
root.contentEditable = "true";
editor.setRootElement(root);
registerRichText(editor);
editor.registerTextContentListener((text) => report(text.replaceAll("\n\n", "|")));
editor.update(() => $getRoot().append($createParagraphNode().append($createTextNode("old"))));
