import * as Checkbox from "@radix-ui/react-checkbox";
import * as Dialog from "@radix-ui/react-dialog";
import * as Menu from "@radix-ui/react-dropdown-menu";
import * as Select from "@radix-ui/react-select";
import { fruits, render, report } from "./page.js";

const panel = { background: "white", padding: 8 };
render(
  <>
    <Menu.Root>
      <Menu.Trigger>Actions</Menu.Trigger>
      <Menu.Portal>
        <Menu.Content style={panel}>
          <Menu.CheckboxItem checked={false} onCheckedChange={(on) => report(`pinned ${on}`)}>Pinned</Menu.CheckboxItem>
          <Menu.Sub>
            <Menu.SubTrigger>Share</Menu.SubTrigger>
            <Menu.SubContent style={panel}>
              <Menu.Item onSelect={() => report("mail")}>Mail</Menu.Item>
            </Menu.SubContent>
          </Menu.Sub>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
    <Dialog.Root onOpenChange={(open) => report(`open ${open}`)}>
      <Dialog.Trigger>Edit</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0008" }} />
        <Dialog.Content style={{ ...panel, position: "fixed", inset: "30%" }} aria-describedby={undefined}>
          <Dialog.Title>Order</Dialog.Title>
          <form>
            <Checkbox.Root aria-label="Gift" style={{ width: 20, height: 20 }} onCheckedChange={(on) => report(`gift ${on}`)} />
            <Select.Root onValueChange={report}>
              <Select.Trigger aria-label="Fruit"><Select.Value placeholder="Choose" /></Select.Trigger>
              <Select.Portal>
                <Select.Content style={panel}>
                  <Select.Viewport>
                    {fruits.map((fruit) => (
                      <Select.Item key={fruit} value={fruit}><Select.ItemText>{fruit}</Select.ItemText></Select.Item>
                    ))}
                  </Select.Viewport>
                </Select.Content>
              </Select.Portal>
            </Select.Root>
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  </>,
);
