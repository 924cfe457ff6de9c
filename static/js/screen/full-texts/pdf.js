// One PDF in a pdf.js viewer of its own. It draws its pages as they come near, even while it is out of sight.

import { make } from "../page.js";

const VENDOR = new URL("../../../vendor/pdfjs/", import.meta.url).href;
const PINCH_REDRAW_MS = 400;
const PATIENCE_MS = 30_000;

const UNREACHABLE = "The PDF cannot be fetched, because the server cannot be reached.";
const DAMAGED = "This PDF cannot be shown. It is damaged, or of a kind that this browser cannot read.";
const SIGNED_OUT = "The PDF cannot be fetched, because you have been signed out.";
const REFUSALS = { 401: SIGNED_OUT, 403: SIGNED_OUT, 404: "The PDF is no longer on the server." };

class Problem extends Error {}

/** Resolves to whether it succeeded in good time. */
const inTime = (promise) => Promise.race([promise?.then(() => true, () => false), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);

const spareWorkers = []; // starting one costs more than opening most PDFs
let library;

/** Loaded apart from the page, so that deciding works even if this fails. */
function loadLibrary() {
  library ??= import(`${VENDOR}pdf.min.mjs`).then(async (core) => {
    core.GlobalWorkerOptions.workerSrc = `${VENDOR}pdf.worker.min.mjs`;
    return { ...core, ...(await import(`${VENDOR}pdf_viewer.mjs`)) }; // which needs the core to be there
  });
  return library.catch(() => {
    throw new Problem("The PDF viewer did not load. Reload this page, or try a newer browser.");
  });
}

/** Into memory and no cache, so that nothing of it is left after signing out. */
async function download(url, signal) {
  try {
    const response = await fetch(url, { cache: "no-store", signal });
    if (response.ok) return await response.arrayBuffer();
    throw new Problem(REFUSALS[response.status] ?? `The PDF cannot be fetched. The server answered with error ${response.status}.`);
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(UNREACHABLE);
  }
}

export class Pdf {
  viewer = null; // once its pages are laid out
  painted = false;
  problem = ""; // why it cannot be shown

  #closed = new AbortController();
  #laidOut;
  #wantedPage = 1;
  #scale;
  #timer;

  /** `onChange` is called when any field above or the page changes, and `onText` when a page's text does. */
  constructor(file, parent, scale, { onChange, onText }) {
    Object.assign(this, { file, onChange, onText });
    this.#scale = scale;
    this.container = make("div", { className: "pdf", tabIndex: 0, role: "region", ariaLabel: "PDF", inert: true }, make("div", { className: "pdfViewer" }));
    parent.append(this.container);
    this.#open().catch((error) => this.#fail(error));
  }

  get isSettled() {
    return this.painted || Boolean(this.problem);
  }

  get #hasRoom() {
    return Boolean(this.viewer && this.container.offsetParent);
  }

  /** Styling the text over its pages takes longer than showing them, so that waits until they are painted. */
  setInSight(inSight) {
    const { container } = this;
    if (container.inert !== inSight) return;
    container.inert = !inSight;
    container.classList.remove("with-text");
    requestAnimationFrame(() => setTimeout(() => container.classList.toggle("with-text", !container.inert)));
  }

  /** A number, or one of pdf.js's names such as "auto". */
  setScale(scale) {
    this.#scale = scale;
    if (this.#hasRoom) this.viewer.currentScaleValue = scale;
  }

  goTo(page) {
    this.#wantedPage = page;
    if (this.#hasRoom) this.viewer.currentPageNumber = Math.max(1, Math.min(page, this.viewer.pagesCount));
  }

  async close() {
    clearTimeout(this.#timer);
    this.container.remove();
    this.viewer = null;
    await inTime(this.#laidOut); // pdf.js reports an error if it is stopped half way
    this.#closed.abort();
  }

  async #open() {
    const { signal } = this.#closed;
    const [pdfjs, data] = await Promise.all([loadLibrary(), download(this.file.url, signal)]);
    signal.throwIfAborted();
    // A worker to itself, so that a PDF which hangs holds up no other.
    const worker = spareWorkers.pop() ?? new pdfjs.PDFWorker();
    const task = pdfjs.getDocument({
      data,
      worker,
      cMapUrl: `${VENDOR}cmaps/`,
      iccUrl: `${VENDOR}iccs/`,
      standardFontDataUrl: `${VENDOR}standard_fonts/`,
      wasmUrl: `${VENDOR}wasm/`,
    });
    signal.addEventListener("abort", async () => ((await inTime(task.destroy())) ? spareWorkers.push(worker) : worker.destroy()));
    this.#awaitPaint();
    const document = await task.promise;
    signal.throwIfAborted();
    this.#show(pdfjs, document, signal);
  }

  #awaitPaint() {
    this.#timer = setTimeout(() => {
      // A browser paints nothing in a tab that is out of sight.
      if (document.hidden) this.#awaitPaint();
      else this.#fail(new Problem("This PDF is taking too long to open."));
    }, PATIENCE_MS);
  }

  #show(pdfjs, document, signal) {
    const { container } = this;
    const eventBus = new pdfjs.EventBus();
    const linkService = new pdfjs.PDFLinkService({ eventBus, externalLinkTarget: pdfjs.LinkTarget.BLANK, ignoreDestinationZoom: true });
    // With no scripting manager, a PDF's own scripts never run.
    const viewer = new pdfjs.PDFViewer({
      container,
      eventBus,
      linkService,
      findController: new pdfjs.PDFFindController({ eventBus, linkService }),
      annotationMode: pdfjs.AnnotationMode.ENABLE, // but no form fields, which would take the keys
      annotationEditorMode: pdfjs.AnnotationEditorType.DISABLE,
      imageResourcesPath: `${VENDOR}images/`,
      enableAutoLinking: false, // it measures text, which a PDF that is out of sight does not lay out
      removePageBorders: true,
      abortSignal: signal,
    });
    eventBus.on("pagesinit", () => {
      if (!container.isConnected) return;
      this.viewer = viewer;
      this.setScale(this.#scale);
      this.goTo(this.#wantedPage);
      this.onChange();
    });
    eventBus.on("pagerendered", ({ error }) => {
      if (this.painted) return;
      if (error) return this.#fail(error);
      clearTimeout(this.#timer);
      Object.assign(this, { painted: true, problem: "" });
      this.onChange();
    });
    eventBus.on("pagechanging", () => this.onChange());
    eventBus.on("scalechanging", ({ scale, presetValue }) => (this.#scale = presetValue ?? scale));
    for (const name of ["textlayerrendered", "updatetextlayermatches"]) eventBus.on(name, () => this.onText());

    const sizes = new ResizeObserver(() => {
      this.setScale(this.#scale);
      if (this.#hasRoom) viewer.update();
    });
    sizes.observe(container);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      viewer.setDocument(null);
    });
    const onPinching = (origin, before, after) => viewer.updateScale({ scaleFactor: after / before, origin, drawingDelay: PINCH_REDRAW_MS });
    new pdfjs.TouchManager({ container, onPinching, signal });

    linkService.setViewer(viewer);
    linkService.setDocument(document);
    viewer.setDocument(document);
    this.#laidOut = viewer.pagesPromise.catch((error) => this.#fail(error));
  }

  #fail(error) {
    if (!this.container.isConnected) return;
    clearTimeout(this.#timer);
    if (error instanceof Problem) this.problem = error.message;
    else this.problem = error.name === "PasswordException" ? "This PDF cannot be shown, because it is locked with a password." : DAMAGED;
    this.onChange();
  }
}
