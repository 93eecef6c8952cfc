#include "text/tokenizers/tokenizer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "text/tokenizers/added_tokens.h"
#include "text/tokenizers/byte_bpe.h"
#include "text/tokenizers/sentence_piece.h"
#include "text/tokenizers/tokenizer_json.h"

namespace kgtrain {
namespace {

constexpr std::array kFilesBeside{"added_tokens.json", "special_tokens_map.json", "tokenizer_config.json"};

// Qwen and others have a vocab.json too, but cut their text by another pattern, which that file does not
// give.
void require_gpt2_pattern(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "tokenizer_config.json";
  const nlohmann::json config = read_optional_json(file);
  const std::string name = TokenizerPart(file, config)["tokenizer_class"].text("GPT2Tokenizer");
  for (const char* known : {"GPT2Tokenizer", "BartTokenizer", "RobertaTokenizer"}) {
    if (name.starts_with(known)) return;
  }
  throw InputError({{file},
                    fmt::format("a {} cannot be read from vocab.json and merges.txt", name),
                    "copy in the model's tokenizer.json"});
}

}  // namespace

std::unique_ptr<Tokenizer> load_tokenizer(const std::filesystem::path& folder) {
  const std::vector<std::filesystem::path> files = tokenizer_files(folder);
  const std::filesystem::path name = files.front().filename();
  if (name == "vocab.json") require_gpt2_pattern(folder);
  TokenizerSteps steps = name == "tokenizer.json" ? read_tokenizer_json(files[0])
                         : name == "spiece.model" ? read_sentence_piece(files[0])
                                                  : read_byte_bpe(files[0], files[1]);
  read_added_tokens_beside(folder, steps);
  if (name == "spiece.model") {
    // Its normaliser opens every text with a space, so a normalised token would match only a word's start.
    for (AddedToken& token : steps.added) token.normalised = false;
  }
  return make_tokenizer(std::move(steps));
}

std::vector<std::filesystem::path> tokenizer_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  const auto take = [&](const char* name) {
    const bool exists = std::filesystem::exists(folder / name);
    if (exists) files.push_back(folder / name);
    return exists;
  };
  if (!take("tokenizer.json") && !take("spiece.model")) {
    if (!take("vocab.json")) {
      throw InputError({.where = {folder},
                        .cause = "there is no tokenizer here",
                        .remedy = "copy in the original model's tokenizer.json, or its spiece.model (T5), or "
                                  "its vocab.json and merges.txt (BART)"});
    }
    files.push_back(folder / "merges.txt");
  }
  for (const char* name : kFilesBeside) take(name);
  return files;
}

std::vector<std::filesystem::path> other_tokenizer_files(const std::filesystem::path& folder,
                                                         const std::filesystem::path& source) {
  std::vector<const char*> names{"tokenizer.json", "spiece.model", "vocab.json", "merges.txt"};
  names.insert(names.end(), kFilesBeside.begin(), kFilesBeside.end());
  const std::vector<std::filesystem::path> own = tokenizer_files(source);
  std::vector<std::filesystem::path> others;
  for (const char* name : names) {
    if (std::ranges::count(own, source / name) == 0 && std::filesystem::exists(folder / name))
      others.push_back(folder / name);
  }
  return others;
}

}  // namespace kgtrain
