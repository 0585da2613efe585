import { NumericFormat, PatternFormat } from "react-number-format";
import { render, report } from "./page.js";

const show = ({ value }) => report(value);
render(
  <>
    <PatternFormat id="phone" format="(###) ###-####" mask="_" allowEmptyFormatting onValueChange={show} />
    <NumericFormat id="price" thousandSeparator suffix=" kg" onValueChange={show} />
  </>,
);
