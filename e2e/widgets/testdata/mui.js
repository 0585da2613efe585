import Autocomplete from "@mui/material/Autocomplete";
import FormControlLabel from "@mui/material/FormControlLabel";
import MenuItem from "@mui/material/MenuItem";
import Rating from "@mui/material/Rating";
import Slider from "@mui/material/Slider";
import Switch from "@mui/material/Switch";
import TextField from "@mui/material/TextField";
import { fruits, render, report } from "./page.js";

const show = (_, value) => report(value);
render(
  <>
    <Autocomplete options={fruits} onChange={show} renderInput={(params) => <TextField {...params} label="Search" />} />
    <TextField select label="Fruit" defaultValue="Apple" onChange={({ target }) => report(target.value)}>
      {fruits.map((fruit) => <MenuItem key={fruit} value={fruit}>{fruit}</MenuItem>)}
    </TextField>
    <FormControlLabel label="Alerts" control={<Switch onChange={show} />} />
    <Rating onChange={show} />
    <Slider aria-label="Volume" marks={[{ value: 50, label: "Half" }]} step={10} onChangeCommitted={show} />
  </>,
);
