import { find } from "../dom.js";

const form = find(document, "form.practice");

function nameTheChoice() {
  find(form, "[data-chosen]").textContent = find(form, ".choice:has(:checked) strong").textContent;
}
form.addEventListener("change", nameTheChoice);
// Going back restores the form's choices without a change event.
addEventListener("pageshow", nameTheChoice);

// Enter would otherwise press the form's first button, which ignores the seed.
find(form, "#seed").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  find(form, '[value="seed"]').click();
});
