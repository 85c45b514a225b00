;; Compares the locations that `plaice read --locations` gives with edamame's.
;;
;;     nbb locations.cljs PROGRAM FOLDER
;;
;; Edamame reads what Plaice prints, with its own locations under other keys.
(ns locations
  (:require ["node:child_process" :refer [execFileSync]]
            ["node:fs" :refer [readdirSync readFileSync]]
            ["node:path" :refer [join]]
            [edamame.core :as edamame]))

(def options
  "Maps and sets become vectors, since JavaScript has too few numbers to keep all keys apart."
  {:all true :read-cond :allow :features #{:clj} :auto-resolve str :regex identity :map vector :set vector
   :readers (fn [_tag] identity)})

(defn locations
  "Those of all forms in a text, and of the forms in their metadata."
  [text keys]
  (let [forms (edamame/parse-string-all text (merge options keys))
        parts (fn [form] (concat (when (coll? form) form) (apply concat (meta form))))]
    (into (sorted-set)
          (comp (map (comp (juxt :row :col :end-row :end-col) meta)) (filter first))
          (tree-seq some? parts forms))))

(defn difference [program path]
  (let [lang (if (re-find #"edn$" path) "edn" "clojure")
        printed (execFileSync program #js ["read" "--locations" "--lang" lang "-"]
                              #js {:input (readFileSync path) :maxBuffer js/Infinity :stdio "pipe"})
        ours (locations (str printed) {:row-key ::a :col-key ::b :end-location false :map hash-map})
        theirs (locations (readFileSync path "utf8") {})]
    {:count (count theirs) :only-ours (remove theirs ours) :only-theirs (remove ours theirs)}))

(let [[program folder] *command-line-args*
      paths (sort (for [name (readdirSync folder #js {:recursive true}) :when (re-find #"\.(clj[sc]?|edn)$" name)] (join folder name)))
      results (mapv #(try (difference program %) (catch :default error {:failure (first (re-seq #".+" (ex-message error)))})) paths)
      is-equal (fn [{:keys [failure only-ours only-theirs]}] (and (not failure) (empty? only-ours) (empty? only-theirs)))]
  (doseq [[path {:keys [failure only-ours only-theirs] :as result}] (map vector paths results) :when (not (is-equal result))]
    (println path (or failure (str "only Plaice: " (vec (take 3 only-ours)) ", only edamame: " (vec (take 3 only-theirs))))))
  (println (count paths) "files," (reduce + (keep :count results)) "locations:" (count (remove is-equal results)) "files differ")
  (set! (.-exitCode js/process) (if (and (seq results) (every? is-equal results)) 0 1)))
