import * as Aria from "react-aria-components";
import { fruits, render, report } from "./page.js";

render(
  <>
    <Aria.DateField aria-label="Day" onChange={(date) => report(String(date))}>
      <Aria.DateInput>{(segment) => <Aria.DateSegment segment={segment} />}</Aria.DateInput>
    </Aria.DateField>
    <Aria.Switch onChange={report}>Alerts</Aria.Switch>
    <Aria.NumberField aria-label="Amount" onChange={report}>
      <Aria.Input />
    </Aria.NumberField>
    <Aria.ComboBox aria-label="Fruit" onSelectionChange={report}>
      <Aria.Input />
      <Aria.Popover>
        <Aria.ListBox>
          {fruits.map((fruit) => (
            <Aria.ListBoxItem key={fruit} id={fruit}>{fruit}</Aria.ListBoxItem>
          ))}
        </Aria.ListBox>
      </Aria.Popover>
    </Aria.ComboBox>
    <Aria.Button onPress={({ pointerType }) => report(pointerType)}>Press</Aria.Button>
  </>,
);
