import { createEditor, Node } from "slate";
import { Editable, Slate, withReact } from "slate-react";
import { render, report } from "./page.js";

const show = (blocks) => report(blocks.map(Node.string).join("|"));
const blocks = [{ children: [{ text: "old" }] }];
show(blocks);
render(
  <Slate editor={withReact(createEditor())} initialValue={blocks} onValueChange={show}>
    <Editable placeholder="Write here" />
  </Slate>,
);
