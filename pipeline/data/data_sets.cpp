#include "pipeline/data/data_sets.h"

#include <algorithm>

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr auto kArchive = DataSource::Kind::kArchive;

std::vector<DataSource> files_at(const std::string& folder_url, const std::vector<std::string>& files) {
  std::vector<DataSource> sources;
  sources.reserve(files.size());
  for (const std::string& file : files) sources.push_back({folder_url + file, {file}});
  return sources;
}

std::vector<DataSource> openke_files(const std::string& benchmark) {
  return files_at(
      "https://raw.githubusercontent.com/thunlp/OpenKE/64c4ec8157ab/benchmarks/" + benchmark + "/",
      {"entity2id.txt", "relation2id.txt", "train2id.txt", "valid2id.txt", "test2id.txt"});
}

std::vector<DataSource> caption_files() {
  std::vector<std::string> files;
  for (const std::string split : {"train", "val", "test_2016"}) {
    for (const char number : {'1', '2', '3', '4', '5'}) files.push_back(split + '.' + number + ".en.gz");
  }
  return files_at("https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56/data/task2/raw/", files);
}

const std::vector<DataSet>& data_sets() {
  static const std::vector<DataSet> kSets{
      {"ConceptNet 5.7, by the Commonsense Computing Initiative",
       "CC BY-SA 4.0",
       "conceptnet",
       files_at("https://s3.amazonaws.com/conceptnet/downloads/2019/edges/",
                {"conceptnet-assertions-5.7.0.csv.gz"}),
       {{{"merged-en.tsv.gz"},
         "conceptnet-assertions-5.7.0.csv.gz",
         "is the whole graph, with about ten times the English edges"}}},
      {"CommonGen, by Lin et al. 2020",
       "MIT",
       "commongen",
       {{"https://storage.googleapis.com/huggingface-nlp/datasets/common_gen/commongen_data.zip",
         {"commongen.train.jsonl", "commongen.dev.jsonl", "commongen.test_noref.jsonl"},
         kArchive}},
       {{{"commongen.train.src.txt.gz", "commongen.train.tgt.txt.gz"},
         "commongen.train.jsonl",
         "has both the concept sets and their sentences"}}},
      {"Multi30K's English captions, by Elliott, Frank, Sima'an and Specia 2016, which are Flickr30k's, by "
       "Young, Lai, Hodosh and Hockenmaier 2014",
       "none is given; they are offered for non-commercial research and education", "captions",
       caption_files()},
      {"GloVe 6B, by Pennington, Socher and Manning 2014",
       "PDDL 1.0 (public domain)",
       "glove",
       {{"https://nlp.stanford.edu/data/glove.6B.zip",
         {"glove.6B.50d.txt", "glove.6B.100d.txt", "glove.6B.200d.txt", "glove.6B.300d.txt"},
         kArchive}},
       {{{"glove.6B.50d.top10k.txt.gz"}, "glove.6B.50d.txt", "has all 400,000 words, not the first 10,000"}}},
      {"WordNet 3.0, by Princeton University",
       "the WordNet licence, https://wordnet.princeton.edu/license-and-commercial-use",
       "wordnet",
       {{"https://wordnetcode.princeton.edu/3.0/WordNet-3.0.tar.gz",
         {"index.noun", "index.verb", "index.adj", "index.adv", "noun.exc", "verb.exc", "adj.exc", "adv.exc"},
         kArchive}}},
      {"WebNLG 3.0, by Gardent, Shimorina, Castro Ferreira and colleagues",
       "CC BY-NC-SA 4.0 (non-commercial use only)",
       "webnlg",
       files_at("https://gitlab.com/shimorina/webnlg-dataset/-/archive/master/",
                {"webnlg-dataset-master.zip"}),
       {{{"webnlg-v3.0-en.tar.gz"}, "webnlg-dataset-master.zip", "has that release among others"}}},
      {"enriched WebNLG 1.5, by Castro Ferreira and colleagues",
       "CC BY-NC-SA 4.0 (non-commercial use only)",
       "webnlg",
       {{"https://github.com/ThiagoCF05/webnlg/archive/711a8ca37eff.zip", {"webnlg-enriched.zip"}}},
       {{{"webnlg-enriched-v1.5-en.tar.gz"}, "webnlg-enriched.zip", "has that release among others"}}},
      {"FB15k-237, by Toutanova and Chen 2015, as OpenKE numbers it",
       "the Microsoft Research Data License (non-commercial or research use only)", "fb15k-237",
       openke_files("FB15K237")},
      {"WN18RR, by Dettmers et al. 2018, as OpenKE numbers it",
       "the WordNet licence, https://wordnet.princeton.edu/license-and-commercial-use", "wn18rr",
       openke_files("WN18RR")},
      {"CommonsenseQA, by Talmor, Herzig, Lourie and Berant 2019", "MIT", "commonsenseqa",
       files_at("https://s3.amazonaws.com/commensenseqa/",  // Spelled that way.
                {"train_rand_split.jsonl", "dev_rand_split.jsonl", "test_rand_split_no_answers.jsonl"})},
  };
  return kSets;
}

const Derivation* derivation_of(const DataSet& set, const fs::path& name) {
  const auto found = std::ranges::find_if(set.derivations, [&](const Derivation& derivation) {
    return std::ranges::count(derivation.files, name.string()) > 0;
  });
  return found == set.derivations.end() ? nullptr : &*found;
}

}  // namespace

std::vector<OfficialFile> official_files(const fs::path& data, const fs::path& input) {
  std::vector<OfficialFile> found;
  for (const DataSet& set : data_sets()) {
    const fs::path name = fs::absolute(input).lexically_normal().lexically_relative(
        fs::absolute(data / set.folder).lexically_normal());
    const Derivation* derivation = derivation_of(set, name);
    for (const DataSource& source : set.sources) {
      for (const std::string& file : source.files) {
        if ((name == "." && source.kind == kArchive) || name == file || name == file + ".gz" ||
            (derivation != nullptr && derivation->official == file))
          found.push_back({&set, &source, data / set.folder / file, derivation});
      }
    }
  }
  return found;
}

}  // namespace kgtrain
