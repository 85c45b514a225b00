;; Times the JVM's readers for the benchmark, which sends one request a line and gets one number back for each.
;;
;;     [:add "name" "path"]          adds a file to a group, and answers how many forms it has
;;     [:time "name" "reader"]       reads the group once, and answers the nanoseconds
(ns speed
  (:require [clojure.edn :as edn]
            [clojure.tools.reader :as tools]
            [clojure.tools.reader.reader-types :as types]))

(defn count-forms [next-form]
  (loop [forms 0]
    (if (identical? ::end (next-form)) forms (recur (inc forms)))))

(def options {:eof ::end :read-cond :allow :features #{:clj}})

(def readers
  "Clojure's own is fastest if it counts no lines, but then gives no locations."
  {"core" (fn [text]
            (let [stream (java.io.PushbackReader. (java.io.StringReader. text))]
              (count-forms #(read options stream))))
   "numbering" (fn [text]
                 (let [stream (clojure.lang.LineNumberingPushbackReader. (java.io.StringReader. text))]
                   (count-forms #(read options stream))))
   "tools" (fn [text]
             (let [stream (types/string-push-back-reader text 2)]
               (count-forms #(tools/read options stream))))})

(defn add-aliases [text]
  (doseq [[_ name] (re-seq #"::([^\s/:,(){}\[\]\"]+)[/{]" text)]
    (alias (symbol name) (ns-name (create-ns (symbol name))))))

(defn answer [groups [request group argument]]
  (case request
    :add (let [text (slurp argument)]
           (add-aliases text)
           (println ((readers "core") text))
           (update groups group (fnil conj []) text))
    :time (let [start (System/nanoTime)]
            (run! (readers argument) (groups group))
            (println (- (System/nanoTime) start))
            groups)))

(binding [*ns* (the-ns 'user) *default-data-reader-fn* tagged-literal tools/*default-data-reader-fn* tagged-literal]
  (reduce answer {} (map edn/read-string (line-seq (java.io.BufferedReader. *in*)))))
