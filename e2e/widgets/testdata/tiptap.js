import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { report, root } from "./page.js";

const show = ({ editor }) => report(editor.getText({ blockSeparator: "|" }));
new Editor({ element: root, extensions: [StarterKit], content: "<p>old</p>", onCreate: show, onUpdate: show });
