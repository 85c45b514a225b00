;; Compares the verdicts of `plaice check` and the values of `plaice read` with those of Clojure's own reader.
;;
;;     clojure values.clj PROGRAM FOLDER
;;
;; Both sides read in the namespace `user`, with the feature `:clj`, and each alias names a namespace that is spelled like
;; it. What Plaice prints is read back by Clojure, with its metadata. Regular expressions are compared as text, and
;; generated names are renumbered.
(ns values
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]
            [clojure.java.shell :refer [sh]]
            [clojure.string :as str]))

(defn read-all
  "The forms of a text, or the exception."
  [^String text edn?]
  (let [reader (java.io.PushbackReader. (java.io.StringReader. (str/replace text #"\r\n?" "\n")) 2)
        next-form (if edn?
                    #(edn/read {:eof ::end :default tagged-literal} reader)
                    #(read {:eof ::end :read-cond :allow} reader))]
    (binding [*ns* (the-ns 'user) *read-eval* false *default-data-reader-fn* tagged-literal]
      (doseq [[_ name] (re-seq #"::([^\s/:,(){}\[\]\"]+)[/{]" text)]
        (alias (symbol name) (ns-name (create-ns (symbol name)))))
      (try (vec (take-while #(not= ::end %) (repeatedly next-form)))
           (catch Exception exception exception)))))

(def generated-id #"(?<=__)\d+(?=#|__)")

(defn in-any-order [texts]
  (sort-by #(str/replace % generated-id "") texts))

(declare canonical)

(defn in-pairs [forms]
  (in-any-order (map #(str/join " " %) (partition-all 2 (map canonical forms)))))

(defn canonical
  "A text that equal forms share. A syntax-quote lists the entries of a map or a set in the order of their hashes."
  [form]
  (let [[_ constructor parts] (when (and (seq? form) (= 'clojure.core/apply (first form))) form)
        parts (when (and (seq? parts) (seq? (second parts))) (rest (second parts)))
        wrap (fn [open texts] (str open (str/join " " texts) ")"))]
    (str (when-let [entries (not-empty (meta form))] (str "^" (canonical entries)))
         (cond (and parts (= 'clojure.core/hash-map constructor)) (wrap "`map(" (in-pairs parts))
               (and parts (= 'clojure.core/hash-set constructor)) (wrap "`set(" (in-any-order (map canonical parts)))
               (map? form) (wrap "map(" (in-pairs (apply concat form)))
               (set? form) (wrap "set(" (in-any-order (map canonical form)))
               (vector? form) (wrap "vector(" (map canonical form))
               (seq? form) (wrap "(" (map canonical form))
               (tagged-literal? form) (str "#" (:tag form) " " (canonical (:form form)))
               :else (pr-str form)))))

(defn renumbered [form]
  (let [text (canonical form)
        numbers (zipmap (distinct (re-seq generated-id text)) (map str (range)))]
    (str/replace text generated-id numbers)))

(defn from-first-difference [^String a ^String b]
  (let [at (max 0 (- (count (take-while true? (map = a b))) 40))]
    (map #(subs % at (min (count %) (+ at 120))) [a b])))

(defn outcome
  "`:equal`, `:rejected` if both sides do, or a text that says how they differ."
  [program ^java.io.File file]
  (let [edn? (str/ends-with? (str file) ".edn")
        lang (if edn? "edn" "clojure")
        theirs (read-all (slurp file) edn?)
        checked (sh program "check" "--format" "short" "--lang" lang "-" :in file)
        printed (sh program "read" "--namespace" "user" "--metadata" "--lang" lang "-" :in file :out-enc "UTF-8")]
    (cond (instance? Exception theirs) (if (= 1 (:exit checked) (:exit printed)) :rejected (str "only Clojure rejects it: " (ex-message theirs)))
          (not= 0 (:exit checked) (:exit printed)) (str "only Plaice rejects it: " (:out checked) (:err printed))
          :else (let [ours (read-all (:out printed) edn?)
                      texts (fn [forms] (if (vector? forms) (str/join "\n" (map renumbered forms)) (ex-message forms)))]
                  (if (= (texts ours) (texts theirs))
                    :equal
                    (apply format "\n  Plaice:  %s\n  Clojure: %s" (from-first-difference (texts ours) (texts theirs))))))))

(let [[program folder] *command-line-args*
      files (sort (filter #(re-find #"\.(clj[sc]?|edn)$" (str %)) (file-seq (io/file folder))))
      outcomes (mapv #(outcome program %) files)
      {:keys [equal rejected] :or {equal 0 rejected 0}} (frequencies outcomes)]
  (doseq [[file text] (map vector files outcomes) :when (string? text)]
    (println (str file ": " text)))
  (println (count files) "files:" equal "have equal values, both sides reject" rejected "and" (- (count files) equal rejected) "differ")
  (System/exit (if (and (pos? equal) (= (count files) (+ equal rejected))) 0 1)))
