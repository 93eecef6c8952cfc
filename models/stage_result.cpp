#include "models/stage_result.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

#include "base/files.h"
#include "kg_partition/corpus/corpus_file.h"
#include "kg_partition/embedding/vector_file.h"
#include "kg_partition/graph_file.h"
#include "kg_partition/grounding/grounding.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

std::string name_of_stage(const fs::path& stage) { return fs::weakly_canonical(stage / ".").filename(); }

// A tensor file is known by its weights, which `kgtrain prune` leaves alone, and any other by its size.
Json describe_file(const fs::path& file) {
  if (file.extension() == ".h5") return {{"digest", TensorFileReader(file).weights_digest()}};
  return {{"bytes", fs::file_size(file)}};
}

// Version 0.1 listed no files, so these are the ones that its stages need.
Json files_of_first_release(const fs::path& stage, const Json& result) {
  static const std::map<std::string, std::vector<std::string>> kFilesWithoutCheckpoint{
      {"graph", {kGraphFile}},
      {"ground", {kGroundFile}},
      {"transe", {kVectorFile}},
      {"context", {"train.txt", "dev.txt"}}};
  const std::string task = result.value("task", "");
  std::vector<std::string> names;
  if (kFilesWithoutCheckpoint.contains(task)) {
    names = kFilesWithoutCheckpoint.at(task);
  } else if (result.contains("checkpoint")) {
    names = {result["checkpoint"].get<std::string>()};
  }
  if (task == "planner") names.emplace_back("model/vocabulary.txt");
  if (task == "multiple_choice") names.emplace_back("dev_predictions.jsonl");
  if (task == "pretrain" || task == "finetune" || task == "realizer") {
    names.insert(names.end(), {"model/config.json", "model/kgtrain.json"});
    if (fs::exists(stage / "model/vocab.json") || fs::exists(stage / "model/merges.txt")) {
      names.insert(names.end(), {"model/vocab.json", "model/merges.txt"});
    } else {
      names.emplace_back("model/spiece.model");
    }
  }
  Json files = Json::object();
  for (const std::string& name : names) files[name] = Json::object();
  return files;
}

// Empty if nothing is wrong.
std::string fault_of(const fs::path& file, const Json& recorded) try {
  if (!fs::exists(file)) return "is missing";
  const Json now = describe_file(file);
  if (now.contains("digest"))
    return now["digest"] == recorded.value("digest", now["digest"]) ? ""
                                                                    : "is not the one that the stage wrote";
  if (now["bytes"] < recorded.value("bytes", 1U)) return "is cut short";
  return file.extension() == ".json" && !Json::accept(read_file(file)) ? "is cut short or damaged" : "";
} catch (const DamagedFile&) {
  return "is cut short or damaged";
}

// All of its files if `only` is empty.
void require_files(const fs::path& stage, const Json& result, const std::string& only = "") {
  const Json files = result.contains("files") ? result["files"] : files_of_first_release(stage, result);
  for (const auto& [name, recorded] : files.items()) {
    const std::string fault = only.empty() || name == only ? fault_of(stage / name, recorded) : "";
    if (fault.empty()) continue;
    throw InputError(
        {{stage / name},
         fmt::format("the stage '{}' was complete, but this file {}", name_of_stage(stage), fault),
         result.contains("task") ? redo_remedy(stage) : "export the model again"});
  }
}

// Null for a stage that trains nothing, or whose result lists no files.
Json weights_of(const Json& result) {
  return result.value("files", Json::object()).value(result.value("checkpoint", ""), Json());
}

struct Reader {
  fs::path stage;
  Json provenance;
  Json sources;
};

// Returns the source, as a reader of its own sources.
Reader require_source(const Reader& reader, const fs::path& source, const char* file) {
  const std::string name = name_of_stage(source), reader_name = name_of_stage(reader.stage);
  if (!fs::exists(result_path(source))) {
    throw InputError(
        {{source},
         fmt::format("'{}' was trained on this stage, which is now missing or unfinished", reader_name),
         redo_remedy(source)});
  }
  const Json result = read_result(source);
  const std::string fingerprint = fingerprint_of(result.at("provenance"));
  const bool same_inputs = std::ranges::any_of(
      reader.provenance.at("inputs"), [&](const Json& input) { return input.at("hash") == fingerprint; });
  if (!same_inputs || (reader.sources.contains(name) && reader.sources[name] != weights_of(result))) {
    throw InputError(
        {{source},
         fmt::format("this stage was made again after '{}' was trained on it", reader_name),
         fmt::format("put the earlier one back from a copy, or repeat the run with --redo {}", reader_name)});
  }
  require_files(source, result, file);
  return {source, result["provenance"], result.value("sources", Json::object())};
}

}  // namespace

std::string fingerprint_of(const Json& provenance) {
  std::string text = provenance.at("settings").dump();
  for (const Json& input : provenance.at("inputs")) text += input.at("hash").get<std::string>();
  return hash_of_bytes(text);
}

void record_files(Json& result, const fs::path& stage, const std::vector<fs::path>& sources) {
  static const std::set<fs::path> kNotNeeded{"metrics.jsonl", "samples.jsonl", "trace.json", "result.json"};
  Json& files = result["files"] = Json::object();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(stage)) {
    const fs::path name = entry.path().lexically_relative(stage);
    // The user's own files, such as an export made meanwhile, may go. A stage writes at the top and in
    // model/.
    const bool own = !name.has_parent_path() || name.parent_path() == "model";
    const bool transient = name.filename().string().starts_with('.') || name.extension() == ".tmp";
    if (entry.is_regular_file() && own && !transient && !kNotNeeded.contains(name))
      files[name.string()] = describe_file(entry.path());
  }
  if (result.contains("checkpoint")) {
    const std::string chosen = result["checkpoint"];
    files[chosen] = describe_file(stage / chosen);
  }
  for (const fs::path& source : sources) {
    if (const Json weights = weights_of(read_result(source)); !weights.is_null())
      result["sources"][name_of_stage(source)] = weights;
  }
}

void require_whole(const fs::path& stage) try {
  require_files(stage, read_result(stage));
} catch (const Json::exception&) {
  throw InputError({{result_path(stage)}, "this is not a stage's result", redo_remedy(stage)});
}

StageManifest read_usable_manifest(const fs::path& stage) try {
  const bool complete = fs::exists(result_path(stage));
  if (complete) require_whole(stage);
  StageManifest manifest = read_stage_manifest(stage);
  const Json result = complete ? read_result(stage) : Json::object();
  const bool is_export = complete && !result.contains("provenance");  // It has its own copy of the graph.
  if ((manifest.transe_stage.empty() && manifest.corpus_stage.empty()) || is_export) return manifest;

  const Reader model{
      stage,
      complete ? result["provenance"]
               : Json::parse(TensorFileReader(chosen_checkpoint(stage)).attributes().at("provenance")),
      result.value("sources", Json::object())};
  if (const fs::path& corpus = manifest.corpus_stage; !corpus.empty()) {
    const Reader mined = require_source(model, corpus, kCorpusFile);
    require_source(mined, CorpusShard::graph_folder(corpus), kGraphFile);
  }
  if (manifest.transe_stage.empty()) return manifest;
  const Reader transe = require_source(model, manifest.transe_stage, kVectorFile);
  const TensorFileReader vectors(transe.stage / kVectorFile);
  require_source(transe, source_stage(vectors, transe.stage, "graph_stage"), kGraphFile);
  if (const fs::path ground = source_stage(vectors, transe.stage, "ground_stage"); !ground.empty())
    require_source(transe, ground, kGroundFile);
  return manifest;
} catch (const Json::exception&) {
  throw InputError(
      {{stage}, "a result.json of this run does not say what its stage was made from", redo_remedy(stage)});
}

}  // namespace kgtrain
