// The driver of a streaming build. Each `$` stands for a prefix that no name in the source has.
//
// A resumable function starts its generator at once, and returns its result as it always did. Only when the hook has no input
// does it return `$PAUSED`. Each caller then yields and does the same, and the generators are kept in a list.

/** @typedef {{ generator: Generator<unknown, unknown>, instance: unknown }} Frame */

var $PAUSED = Object.freeze({});
/** @type {{ isEnded: boolean, fault: Error | null } | null} The stream that is running. */
var $stream = null;
/** @type {Frame[] | null} While it is being suspended, its calls so far, innermost first. */
var $frames = null;
/** @type {unknown} The result of the latest call. */
var $value;
/** @type {[() => unknown, (value: unknown) => void][]} The outer variables of which each stream has its own copy. */
var $variables = [];

/** @returns {Error} */
function $fault() {
  const fault = new Error("more input is needed in a call that cannot be resumed, such as a getter or a built-in's callback");
  if ($stream !== null) $stream.fault = fault;
  return fault;
}

/** What the hook does in a stream. @returns {unknown} */
function $input() {
  if ($frames !== null) throw $fault();
  if ($stream === null || $stream.isEnded) return null;
  $frames = [];
  return $PAUSED;
}

/** @param {Generator<unknown, unknown>} generator @param {unknown} [instance] What `new` has made. @returns {unknown} */
function $start(generator, instance) {
  if ($frames !== null) throw $fault();
  return $stepped(generator.next(), generator, instance);
}

/** @param {IteratorResult<unknown, unknown>} step @param {Generator<unknown, unknown>} generator @param {unknown} instance @returns {unknown} */
function $stepped(step, generator, instance) {
  if ($frames === null) return instance && Object(step.value) !== step.value ? instance : step.value;
  if (step.done) throw $fault();
  $frames.push({ generator, instance });
  return $PAUSED;
}

/** @param {unknown} value What a call has returned. @returns {boolean} */
function $isPaused(value) {
  $value = value;
  if ($frames !== null && value !== $PAUSED) throw $fault();
  return $frames !== null;
}

/** @returns {unknown} */
function $result() {
  return $value;
}

/** @param {(...args: unknown[]) => Generator<unknown, unknown>} body @returns {Function} */
function $resumable(body) {
  return /** @this {unknown} */ function () {
    "use strict";
    return $start(Reflect.apply(body, this, arguments), new.target && this);
  };
}

/** @param {object} owner @param {string[]} names Its generator methods. @returns {object} */
function $methods(owner, names) {
  for (const name of names) Reflect.set(owner, name, $resumable(Reflect.get(owner, name)));
  return owner;
}

/** @param {unknown[]} values @returns {unknown[]} The values that the outer variables had before. */
function $exchange(values) {
  return $variables.map(([get, set], index) => {
    const old = get();
    if (index < values.length) set(values[index]);
    return old;
  });
}

/**
 * Calls `parse` with the arguments, up to where it asks for input.
 * @param {(...args: never[]) => unknown} parse
 * @param {never[]} args
 * @returns {{ feed(chunk: unknown): void, end(): unknown }}
 */
function createStream(parse, ...args) {
  /** @type {{ isEnded: boolean, fault: Error | null }} */
  const stream = { isEnded: false, fault: null };
  /** @type {Frame[]} Outermost first. */
  const stack = [{ generator: (function* () { return $isPaused(parse(...args)) ? (yield, $value) : $value; })(), instance: null }];
  /** @type {unknown[]} */
  let variables = [];
  /** @type {unknown} The result of the call that has just ended, or what it has thrown. */
  let outcome;
  let hasThrown = false;

  /** @param {unknown} chunk */
  function resume(chunk) {
    const outer = { stream: $stream, variables: $exchange(variables) };
    $stream = stream;
    if (stack.length > 0) outcome = chunk;
    for (let frame; $frames === null && (frame = stack.pop()); ) {
      try {
        $value = outcome;
        const step = hasThrown ? frame.generator.throw(outcome) : frame.generator.next();
        outcome = $stepped(step, frame.generator, frame.instance);
        hasThrown = false;
      } catch (error) {
        outcome = error;
        hasThrown = true;
      }
      if (stream.fault !== null || (hasThrown && $frames !== null)) {
        outcome = stream.fault || $fault();
        hasThrown = true;
        stack.length = 0;
        $frames = null;
      }
    }
    for (let frame; $frames !== null && (frame = $frames.pop()); ) stack.push(frame);
    $frames = null;
    $stream = outer.stream;
    variables = $exchange(outer.variables);
    if (hasThrown) throw outcome;
  }

  resume(undefined);
  return {
    feed(chunk) {
      if (stream.isEnded) throw new Error("the stream has ended");
      if (chunk !== "") resume(chunk);
    },
    end() {
      stream.isEnded = true;
      resume(null);
      return outcome;
    },
  };
}
