// Finds the records in a file: one, one on each line, an array, or a /mydata export.
"use strict";
const PART = /\.gz\.[0-9]{3}$/;

/** Calls back with the step in depth, and the place, of each bracket that is not in a string. */
function eachBracket(text, found) {
  for (let at = 0, quoted = false; at < text.length; at++) {
    const char = text[at];
    if (char === '"') quoted = !quoted;
    else if (quoted) at += char === "\\" ? 1 : 0;
    else if (char === "{" || char === "[") found(1, at);
    else if (char === "}" || char === "]") found(-1, at);
  }
}

/** Group lines until their brackets close, or until a line can only start something new. */
function* blocks(text) {
  let [block, depth] = [[], 0];
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = written.replace(/^\ufeff+/, "").trimEnd();
    if (/^(```[a-z]*)?$/.test(line)) continue;  // blank, or a fence from a chat
    if (block.length && "{[".includes(line[0]) && !"[,:".includes(block.at(-1).line.at(-1))) {
      yield block;
      [block, depth] = [[], 0];
    }
    block.push({ number: index + 1, line });
    eachBracket(line, (step) => { depth += step; });
    if (depth <= 0) {
      yield block;
      [block, depth] = [[], 0];
    }
  }
  if (block.length) yield block;
}

function parse(block) {
  const text = block.map(({ line }) => line).join("\n");
  const pieces = [];
  let [start, depth] = [0, 0];
  eachBracket(text, (step, at) => {
    if ((depth += step) === 0) pieces.push(text.slice(start, start = at + 1));
  });
  if (!pieces.length || /[^\s,]/.test(text.slice(start))) pieces.push(text.slice(start));
  try {
    return pieces.map((piece, n) => JSON.parse(piece.replace(n ? /^[\s,]+/ : /^\s+/, "")));
  } catch (error) {
    return [new Fault(`not JSON (${depth > 0 ? "it is cut short" : error.message})`)];
  }
}

/** Each value with the line that it starts on. What is not JSON comes as a Fault. */
function* values(text) {
  for (const block of blocks(text)) {
    const found = parse(block);
    if (found[0] instanceof Fault && !block.slice(1).some(({ line }) => /^\s*["}\],]/.test(line))) {
      // A line that was cut short has taken in the whole ones after it.
      for (const line of block) for (const value of parse([line])) yield [line.number, value];
    } else {
      for (const value of found) yield [block[0].number, value];
    }
  }
}

/** Each record and its place. Among a member's `own` rounds, others of a shoe may be missing. */
function entriesIn(text) {
  const entries = [];
  for (const [line, value] of values(text)) {
    const own = isObject(value) && isObject(value.servers);
    const roundsOf = (server) => Array.isArray(server?.rounds) ? server.rounds : [new Fault("a server's rounds are missing")];
    const isList = Array.isArray(value) && (value.some(isObject) || !value.length);
    const listed = own ? Object.values(value.servers).flatMap(roundsOf) : isList ? value : null;
    if (!listed?.length) {
      const empty = own ? "the export holds no rounds" : "the array is empty, and should hold a JSON object for each round";
      entries.push({ place: `line ${line}`, record: listed ? new Fault(empty) : value });
    }
    for (const record of listed ?? []) {
      const named = isRoundId(record?.round) ? ` (round ${record.round})` : "";
      entries.push({ place: `record ${entries.length + 1}${named}`, record, own });
    }
  }
  return entries;
}

function decode(bytes) {
  const startsWith = (...mark) => mark.every((byte, at) => bytes[at] === byte);
  need(!startsWith(0xff, 0xfe, 0, 0) && !startsWith(0, 0, 0xfe, 0xff), "The file is in UTF-32. Save it as UTF-8.");
  // Windows PowerShell saves text as UTF-16.
  return new TextDecoder(startsWith(0xff, 0xfe) ? "utf-16le" : startsWith(0xfe, 0xff) ? "utf-16be" : "utf-8").decode(bytes);
}

async function textOf(name, blob) {
  let bytes = new Uint8Array(await blob.arrayBuffer());
  if (PART.test(name) || (bytes[0] === 0x1f && bytes[1] === 0x8b)) {
    const unpacked = new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")));
    bytes = new Uint8Array(await unpacked.arrayBuffer().catch(() => {
      throw new Fault(`${name} is cut short or damaged. If it came in parts, choose them all at once.`);
    }));
  }
  return decode(bytes);
}

async function entriesInFiles(files) {
  const parts = files.filter((file) => PART.test(file.name)).sort((a, b) => a.name.localeCompare(b.name));
  const whole = files.filter((file) => !parts.includes(file)).map((file) => [file.name, file]);
  if (parts.length) whole.push([parts[0].name, new Blob(parts)]);
  const found = [];
  for (const [name, blob] of whole) {
    const entries = entriesIn(await textOf(name, blob));
    need(entries.length, `${name} is empty, so there are no records to read.`);
    // Rounds that were saved one by one need not be all of their shoe.
    found.push(whole.length === 1 ? entries : entries.map((entry) => ({ ...entry, place: `${entry.place} of ${name}`, own: true })));
  }
  return found.flat();
}
