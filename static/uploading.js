// Sends dropped or chosen files in pieces, so that no request is large and a hiccup costs only one piece.
const form = document.getElementById("upload");
const TRIES = 4;

function post(url, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.setRequestHeader("X-CSRFToken", form.csrfmiddlewaretoken.value);
    request.upload.onprogress = ({ loaded }) => onProgress?.(loaded);
    request.onload = () => resolve(request.response ?? { problem: "The upload was refused. Reload the page and try again." });
    request.onerror = reject;
    request.send(body);
  });
}

async function insist(url, body, onProgress) {
  for (let tried = 1; tried <= TRIES; tried++) {
    const reply = await post(url, body, onProgress).catch(() => null);
    if (reply?.problem) throw new Error(reply.problem);
    if (reply) return reply;
    await new Promise((resume) => setTimeout(resume, 500 * tried));
  }
  throw new Error("Hostscope is not answering, or a file can no longer be read.");
}

async function upload(gathering) {
  const [status, problem] = ["sending", "problem"].map((id) => document.getElementById(id));
  const [bar, caption] = status.children;
  if (!status.hidden) return;
  [status.hidden, problem.hidden, caption.textContent] = [false, true, "Starting"];
  const warn = (event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  try {
    const named = await gathering;
    const files = named.map(([name, file]) => [name, file.size]);
    const draft = await insist(form.dataset.drafts, JSON.stringify({ source: form.source.value, files }));
    const all = new Blob(named.map(([, file]) => file));
    for (let piece = 0, start = 0; !piece || start < all.size; start = ++piece * draft.pieceBytes) {
      await insist(`${draft.pieces}?piece=${piece}`, all.slice(start, start + draft.pieceBytes), (sent) => {
        bar.value = (start + sent) / (all.size || 1);
        caption.textContent = bar.value < 1 ? `Uploading, ${Math.floor(100 * bar.value)}%` : "Making the preview";
      });
    }
    removeEventListener("beforeunload", warn);
    location.assign(draft.preview);
  } catch (error) {
    removeEventListener("beforeunload", warn);
    [status.hidden, problem.hidden, problem.textContent] = [true, false, error.message];
  }
}

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  const reader = entry.createReader();
  const found = [];
  // A folder gives a hundred entries at a time.
  for (let entries; (entries = await new Promise((...settle) => reader.readEntries(...settle))).length; ) {
    found.push(...(await Promise.all(entries.map(filesIn))));
  }
  return found.flat();
}

function dropped(item) {
  const entry = item.webkitGetAsEntry();
  return entry ? filesIn(entry) : [[item.getAsFile().name, item.getAsFile()]];
}

if (form) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    upload([...form.files.files].map((file) => [file.name, file]));
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("over");
  });
  addEventListener("dragleave", () => form.classList.remove("over"));
  addEventListener("drop", (event) => {
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    if (!items.length) return;
    event.preventDefault();
    form.classList.remove("over");
    upload(Promise.all(items.map(dropped)).then((lists) => lists.flat()));
  });
  // The Back button may bring the page back as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
