import tinymce from "tinymce";
import "tinymce/icons/default";
import "tinymce/models/dom";
import "tinymce/themes/silver";
import "tinymce/skins/ui/oxide/skin.css";
import { report, root } from "./page.js";

root.innerHTML = "<textarea>old</textarea>";
const show = (editor) => report(editor.getContent({ format: "text" }).replace(/\n+/g, "|"));
tinymce.init({
  target: root.firstChild,
  skin: false,
  content_css: false,
  setup: (editor) => editor.on("init input keyup change", () => show(editor)),
});
