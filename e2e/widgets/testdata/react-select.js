import Select from "react-select";
import { fruits, render, report } from "./page.js";

const options = fruits.map((label) => ({ label, value: label }));
const show = (chosen) => report([chosen].flat().map(({ value }) => value).join());
render(
  <>
    <Select aria-label="One" options={options} onChange={show} />
    <Select aria-label="Many" options={options} onChange={show} isMulti />
    <Select aria-label="Fixed" options={options} onChange={show} isSearchable={false} />
  </>,
);
