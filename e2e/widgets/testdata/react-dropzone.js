import { useDropzone } from "react-dropzone";
import { render, report } from "./page.js";

function App() {
  const { getRootProps, getInputProps } = useDropzone({ onDrop: async ([file]) => report(`${file.name} ${await file.text()}`) });
  return <div {...getRootProps({ id: "zone" })}><input {...getInputProps()} />Drop files here, or click</div>;
}
render(<App />);
