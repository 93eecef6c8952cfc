// These print a JSON line for each item:
//   text_probe concepts FILE [SENTENCES] | graphs FILE | split RELEASE SPLIT [LANGUAGE]
// These map JSON lines to JSON lines:
//   text_probe encode FOLDER | decode FOLDER | spell FOLDER | fold | linearise | restore

#include <nlohmann/json.hpp>

#include <functional>
#include <iostream>

#include "text/datasets/commongen.h"
#include "text/datasets/graph_input.h"
#include "text/tokenizers/tokenizer.h"
#include "text/triples/canonical.h"
#include "text/triples/linearise.h"
#include "text/triples/spelling.h"

namespace kgtrain {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Triple, subject, predicate, object)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Verbalisation, text, order)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(GraphEntry, triples, texts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(ConceptSet, concepts, tags, sentences)

namespace {

using nlohmann::json;

void print(const json& items) {
  for (const json& item : items) std::cout << item.dump() << '\n';
}

void map_lines(const std::function<json(const json&)>& function) {
  for (std::string line; std::getline(std::cin, line);)
    std::cout << function(json::parse(line)).dump() << '\n';
}

// What a model reads and is taught for [triples, text], and what comes back if it writes that or copies a
// name.
json spell(const Tokenizer& tokenizer, const json& example) {
  const Triples triples = example[0];
  const std::string text = example[1];
  const Spelling spelling(SpellingScheme::kExact, tokenizer, triples, text);
  const auto through_tokens = [&](const std::string& words) {
    return spelling.read(tokenizer.decode(tokenizer.encode(spelling.write(words))));
  };
  std::vector<std::string> names;
  for (const Triple& triple : triples) {
    for (const std::string& name : {triple.subject, triple.object})
      names.push_back(through_tokens(entity_words(name)));
  }
  return {{"source", spelling.source()},
          {"target", spelling.write(text)},
          {"text", through_tokens(text)},
          {"names", names}};
}

void probe(const std::string& mode, const std::string& first, const std::string& second,
           const std::string& third) {
  if (mode == "concepts") return print(read_concept_sets(first, second));
  if (mode == "graphs") return print(read_graphs(first));
  if (mode == "split")
    return print(read_webnlg_split(first, second, WebnlgTask::kGeneration, {.language = third}));
  if (mode == "fold")
    return map_lines([](const json& text) { return fold_to_ascii(text.get<std::string>()); });
  if (mode == "linearise")
    return map_lines([](const json& triples) { return fold_to_ascii(linearise(triples)); });
  if (mode == "restore") {
    return map_lines([](const json& pair) { return restore_spelling(pair[0].get<std::string>(), pair[1]); });
  }
  const std::unique_ptr<Tokenizer> tokenizer = load_tokenizer(first);
  if (mode == "spell") return map_lines([&](const json& example) { return spell(*tokenizer, example); });
  if (mode == "encode")
    return map_lines([&](const json& text) { return tokenizer->encode(text.get<std::string>()); });
  map_lines([&](const json& ids) { return tokenizer->decode(ids.get<TokenIds>()); });
}

}  // namespace
}  // namespace kgtrain

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  std::vector<std::string> arguments(argv + 1, argv + argc);
  arguments.resize(4);
  try {
    kgtrain::probe(arguments[0], arguments[1], arguments[2], arguments[3]);
    return 0;
  } catch (const kgtrain::Error& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(error.exit_code());
  }
}
