#include "text/tokenizers/tokenizer.h"

#include "base/error.h"
#include "text/tokenizers/byte_bpe.h"
#include "text/tokenizers/sentence_piece.h"

namespace kgtrain {

std::unique_ptr<Tokenizer> load_tokenizer(const std::filesystem::path& folder) {
  const std::vector<std::filesystem::path> files = tokenizer_files(folder);
  return files.size() == 1 ? load_sentence_piece(files[0]) : load_byte_bpe(files[0], files[1]);
}

std::vector<std::filesystem::path> tokenizer_files(const std::filesystem::path& folder) {
  if (std::filesystem::exists(folder / "spiece.model")) return {folder / "spiece.model"};
  if (std::filesystem::exists(folder / "vocab.json")) return {folder / "vocab.json", folder / "merges.txt"};
  throw InputError({.where = {folder},
                    .cause = "there is no tokenizer here",
                    .remedy = "copy in the original model's spiece.model (T5), or its vocab.json and "
                              "merges.txt (BART); tokenizer.json is not read"});
}

}  // namespace kgtrain
