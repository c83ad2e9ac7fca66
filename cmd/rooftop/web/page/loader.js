// Loads the client, and says why if it cannot run. What the address means is the client's business.
"use strict";

const words = {
  en: {
    loading: "Loading…",
    starting: "Starting…",
    noWasm: "This browser has no WebAssembly, or has it switched off.",
    noWebGL: "This browser has no WebGL 2. Switch on hardware acceleration in its settings.",
    noWebRTC: "This browser has no WebRTC, or an extension blocks it. Rooftop needs it to reach the other players.",
    noStorage: "This browser has no storage for this site. Allow it to save data (cookies): Rooftop keeps your settings and key there.",
    otherWays: "A current Chrome, Edge, Firefox or Safari will do, and the desktop client takes the same invite.",
    notLoaded: "Rooftop could not be loaded. Check your connection.",
    stopped: "Rooftop has stopped.",
    bot: "A bot is playing in this tab.",
    again: "Try again",
    turn: "Turn your phone sideways for a larger picture.",
  },
  zh: {
    loading: "正在加载…",
    starting: "正在启动…",
    noWasm: "此浏览器不支持 WebAssembly，或已将其关闭。",
    noWebGL: "此浏览器不支持 WebGL 2。请在浏览器设置中开启硬件加速。",
    noWebRTC: "此浏览器不支持 WebRTC，或被扩展程序拦截。Rooftop 需要它来连接其他玩家。",
    noStorage: "此浏览器禁止本站保存数据。请允许保存数据（Cookie）：Rooftop 用它存放你的设置和密钥。",
    otherWays: "可改用新版 Chrome、Edge、Firefox 或 Safari；桌面客户端也能使用同一邀请。",
    notLoaded: "无法加载 Rooftop。请检查网络连接。",
    stopped: "Rooftop 已停止。",
    bot: "机器人正在此标签页中游戏。",
    again: "重试",
    turn: "横屏可获得更大的画面。",
  },
}[navigator.language.startsWith("zh") ? "zh" : "en"];

const element = (id) => document.getElementById(id);
const headless = new URLSearchParams(location.search).has("headless");

function show(status, detail = "") {
  element("status").textContent = status;
  element("detail").textContent = detail;
}

function fail(status, detail) {
  show(status, detail);
  element("progress").hidden = true;
  element("curtain").hidden = element("again").hidden = false;
}

function hasWebGL() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

function hasStorage() {
  try {
    return Boolean(localStorage && sessionStorage);
  } catch {
    return false; // where storage is forbidden, even looking throws
  }
}

function missingFeature() {
  if (!window.WebAssembly) return words.noWasm;
  if (!window.RTCPeerConnection) return words.noWebRTC;
  if (!hasStorage()) return words.noStorage;
  if (!headless && !hasWebGL()) return words.noWebGL;
  return "";
}

// showProgress counts bytes after decompression, which is all that a page gets to see.
async function showProgress(response) {
  const total = Number(response.headers.get("X-Uncompressed-Length"));
  const reader = response.body.getReader();
  for (let loaded = 0, part; !(part = await reader.read()).done; ) {
    loaded += part.value.length;
    if (total) {
      element("progress").value = loaded / total;
      show(words.loading, `${Math.floor((100 * loaded) / total)}%`);
    }
  }
  show(words.starting);
}

// load compiles while it downloads. The browser keeps the compiled code only if it is given the response itself.
async function load(go) {
  element("progress").hidden = false;
  show(words.loading);
  const response = await fetch("rooftop.wasm");
  if (!response.ok) throw new Error(`rooftop.wasm: ${response.status} ${response.statusText}`);
  const [, { instance }] = await Promise.all([
    showProgress(response.clone()),
    WebAssembly.instantiateStreaming(response, go.importObject),
  ]);
  return instance;
}

// printToConsole gives the client's output to the console, and returns a function for its last complaint.
function printToConsole() {
  const decoder = new TextDecoder();
  let complaint = "";
  fs.writeSync = (descriptor, bytes) => {
    const text = decoder.decode(bytes).trimEnd();
    (descriptor === 1 ? console.log : console.warn)(text);
    if (text.startsWith("rooftop: ")) complaint = text;
    return bytes.length;
  };
  return () => complaint;
}

// The game's canvas cancels every key, but the browser must still reload, paste and reach its address bar.
function spareBrowserKeys(event) {
  const shortcut = (event.ctrlKey || event.metaKey) && ["KeyR", "KeyL", "KeyV"].includes(event.code);
  if (shortcut || ["F5", "F12", "Insert"].includes(event.code)) event.preventDefault = () => {};
}

async function main() {
  element("again").textContent = words.again;
  element("turn").textContent = words.turn;
  element("again").onclick = () => location.reload();
  addEventListener("keydown", spareBrowserKeys, { capture: true });
  // A page gives up its key as it goes, so one that comes back from the browser's history starts afresh.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  const missing = missingFeature();
  if (missing) return fail(missing, words.otherWays);
  const go = new Go();
  const instance = await load(go);
  const complaint = printToConsole();
  const running = go.run(instance);
  show(words.bot);
  element("progress").hidden = true;
  element("curtain").hidden = !headless;
  await running;
  fail(words.stopped, complaint());
}

main().catch((error) => fail(words.notLoaded, error.message));
