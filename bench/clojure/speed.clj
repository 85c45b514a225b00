;; The JVM's readers as a worker of the benchmark: speed.clj READER LANGUAGE JOB FOLDER
(ns speed
  (:require [clojure.java.io :as io]
            [clojure.tools.reader :as tools]
            [clojure.tools.reader.reader-types :as types]))

(def warm-up-nanoseconds 4e9)

(def options {:eof ::end :read-cond :allow :features #{:clj}})

(defn form-reader
  "Clojure's own reader is fastest if it counts no lines, but then gives no locations."
  [reader job text]
  (case [reader job]
    ["read" "values"] (partial read options (java.io.PushbackReader. (java.io.StringReader. text)))
    ["read" "located"] (partial read options (clojure.lang.LineNumberingPushbackReader. (java.io.StringReader. text)))
    ["tools.reader" "values"] (partial tools/read options (types/string-push-back-reader text 2))))

(defn count-forms [next-form]
  (loop [forms 0]
    (if (identical? ::end (next-form)) forms (recur (inc forms)))))

(defn add-aliases [text]
  (doseq [[_ name] (re-seq #"::([^\s/:,(){}\[\]\"]+)[/{]" text)]
    (alias (symbol name) (ns-name (create-ns (symbol name))))))

(defn nanoseconds [pass]
  (let [start (System/nanoTime)]
    (pass)
    (- (System/nanoTime) start)))

(defn serve [[reader _ job folder]]
  (let [texts (mapv slurp (filter #(.isFile ^java.io.File %) (file-seq (io/file folder))))
        pass (fn [] (transduce (map #(count-forms (form-reader reader job %))) + texts))]
    (run! add-aliases texts)
    (loop [spent 0]
      (when (< spent warm-up-nanoseconds) (recur (+ spent (long (nanoseconds pass))))))
    (println "ready")
    (doseq [request (line-seq (java.io.BufferedReader. *in*))]
      (println (if (= request "time") (nanoseconds pass) (str "{\"results\":" (pass) "}"))))))

(binding [*ns* (the-ns 'user) *default-data-reader-fn* tagged-literal tools/*default-data-reader-fn* tagged-literal]
  (serve *command-line-args*))
