const search = document.querySelector("search");
const input = search.querySelector("input");
const rows = [...document.querySelectorAll("tbody tr")];
const texts = rows.map(row => [...row.cells].map(cell => cell.textContent).join(" ").toLowerCase());

function filter() {
  const words = input.value.toLowerCase().split(/\s+/);
  rows.forEach((row, at) => { row.hidden = !words.every(word => texts[at].includes(word)); });
  for (const group of document.querySelectorAll("section")) {
    group.hidden = !group.querySelector("tbody tr:not([hidden])");
  }
  const shown = rows.filter(row => !row.hidden).length;
  search.querySelector("output").value = `${shown} of ${rows.length} keys`;
}

// A long name wraps between its words.
for (const code of document.querySelectorAll("td code")) {
  const words = code.textContent.split(/(?<=[._,])/);
  code.replaceChildren(...words.flatMap(word => [word, document.createElement("wbr")]));
}
input.addEventListener("input", filter);
search.hidden = false;
filter();
