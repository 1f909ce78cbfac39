// Sliders that select pre-rendered frames. A frame is a patch that is drawn over the initial image.

class Slider {
  constructor(element, onChange) {
    this.stops = JSON.parse(element.dataset.stops);
    this.texts = JSON.parse(element.dataset.texts);
    this.input = element.querySelector("input");
    this.output = element.querySelector("output");
    this.playButton = element.querySelector(".play");
    this.startIndex = this.index = this.stops.indexOf(Number(this.input.defaultValue));
    this.onChange = onChange;
    this.input.setAttribute("aria-valuetext", this.texts[this.index]);

    this.input.addEventListener("input", () => {
      const distances = this.stops.map(stop => Math.abs(stop - this.input.value));
      this.setIndex(distances.indexOf(Math.min(...distances)));
    });
    // On a coarse grid, the default step of 1 would be rounded back to the current stop.
    this.input.addEventListener("keydown", event => {
      const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.setIndex(this.index + step);
    });
    this.playButton?.addEventListener("click", () => (this.timerId ? this.stopPlayback() : this.startPlayback()));
  }

  setIndex(index) {
    this.index = Math.max(0, Math.min(index, this.stops.length - 1));
    this.input.value = this.stops[this.index];
    this.output.textContent = this.texts[this.index];
    this.input.setAttribute("aria-valuetext", this.texts[this.index]);
    this.onChange();
  }

  startPlayback() {
    const lastIndex = this.stops.length - 1;
    if (this.index === lastIndex) this.setIndex(0);
    const advanceFrame = () => (this.index < lastIndex ? this.setIndex(this.index + 1) : this.stopPlayback());
    // Scale the interval, so that playback on a coarse grid takes as long as in the notebook.
    const intervalMs = (this.playButton.dataset.interval * this.stops[lastIndex]) / lastIndex;
    this.timerId = setInterval(advanceFrame, intervalMs);
    this.playButton.setAttribute("aria-pressed", true);
  }

  stopPlayback() {
    this.timerId = clearInterval(this.timerId);
    this.playButton?.setAttribute("aria-pressed", false);
  }
}

class Player {
  constructor(figure) {
    this.figure = figure;
    this.frameCache = new Map();
    this.startImage = figure.querySelector("img");
    this.startImage.addEventListener("load", () => this.canvas && this.drawFrame());
    this.sliders = [...figure.querySelectorAll(".slider")].map(element => {
      const slider = new Slider(element, () => this.drawFrame());
      for (const eventType of ["pointerenter", "pointerdown", "focusin"]) {
        element.addEventListener(eventType, () => this.preloadFrames(slider));
      }
      return slider;
    });
    figure.querySelector(".reset").addEventListener("click", () => {
      for (const slider of this.sliders) {
        slider.stopPlayback();
        slider.setIndex(slider.startIndex);
      }
    });
  }

  // Return the frame name for the current stops, with `changedSlider`, if given, at `stop`.
  getFrameName(changedSlider, stop) {
    return this.sliders.map(slider => (slider === changedSlider ? stop : slider.stops[slider.index])).join("-");
  }

  loadFrame(name) {
    if (!this.frameCache.has(name)) {
      const image = new Image();
      image.onload = () => name === this.getFrameName() && this.drawFrame();
      image.onerror = () => {
        this.frameCache.delete(name); // the next slider change retries the request
        if (name === this.getFrameName()) this.figure.querySelector(".load-error").hidden = false;
      };
      image.src = `${this.figure.dataset.directory}/${name}.webp?${this.figure.dataset.version}`;
      this.frameCache.set(name, image);
    }
    return this.frameCache.get(name);
  }

  // Load the frame for every stop of `slider`, in order of distance from its current stop.
  preloadFrames(slider) {
    const getDistance = stop => Math.abs(stop - slider.stops[slider.index]);
    for (const stop of [...slider.stops].sort((a, b) => getDistance(a) - getDistance(b))) {
      this.loadFrame(this.getFrameName(slider, stop));
    }
  }

  drawFrame() {
    if (!this.canvas) {
      this.canvas = document.createElement("canvas");
      for (const dimension of ["width", "height"]) this.canvas[dimension] = this.startImage.getAttribute(dimension);
      this.startImage.after(this.canvas);
    }
    const layers = [this.startImage, this.loadFrame(this.getFrameName())];
    const isLoaded = layers.every(image => image.complete && image.naturalWidth);
    this.figure.setAttribute("aria-busy", !isLoaded);
    if (!isLoaded) return;
    for (const image of layers) this.canvas.getContext("2d").drawImage(image, 0, 0);
    this.figure.dataset.showing = this.getFrameName();
    this.figure.querySelector(".load-error").hidden = true;
  }
}

for (const figure of document.querySelectorAll(".player")) new Player(figure);
