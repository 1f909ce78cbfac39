// Show the explanation of the selected option. As in the notebook, only first attempts are scored.
const firstAttempts = new Map(); // question element -> whether its first attempt was correct

for (const question of document.querySelectorAll(".question")) {
  const buttons = [...question.querySelectorAll("button")];
  const explanations = question.querySelectorAll(".explanation");
  for (const selectedButton of buttons) {
    selectedButton.addEventListener("click", () => {
      buttons.forEach((button, index) => {
        button.setAttribute("aria-pressed", button === selectedButton);
        explanations[index].classList.toggle("selected", button === selectedButton);
      });
      if (!firstAttempts.has(question)) firstAttempts.set(question, "correct" in selectedButton.dataset);
      const correctCount = [...firstAttempts.values()].filter(Boolean).length;
      for (const score of document.querySelectorAll(".score")) {
        score.textContent = score.dataset.text.replace("CORRECT", correctCount).replace("ATTEMPTED", firstAttempts.size);
      }
    });
  }
}
