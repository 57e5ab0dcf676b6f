// Links work without this script. It marks the whole of a passage, and offers the way back.
const pieces = [...document.querySelectorAll("#text .row span[id]")];
const back = document.getElementById("back");
let marked = [];

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#w"]');
  if (!link) return;
  const start = Number(link.hash.slice(2));
  const stop = Number(link.dataset.stop ?? start + 1);
  for (const piece of marked) piece.classList.remove("marked");
  marked = pieces.filter((piece) => {
    const word = Number(piece.id.slice(1));
    return start <= word && word < stop;
  });
  for (const piece of marked) piece.classList.add("marked");
  back.hidden = false;
  settle(marked[0], 6);
});

// Rows are laid out only as they come into view, and push the passage away as they do.
function settle(piece, frames) {
  requestAnimationFrame(() => {
    piece.scrollIntoView();
    if (frames) settle(piece, frames - 1);
  });
}

back?.addEventListener("click", () => {
  back.hidden = true;
  history.back();
});
