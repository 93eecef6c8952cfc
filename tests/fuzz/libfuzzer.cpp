// libFuzzer's entry points. KGTRAIN_PARSERS names a list of parsers, and an input's first byte picks one.

#include <cstdint>
#include <cstdlib>

#include "base/files.h"
#include "tests/fuzz/parsers.h"

// NOLINTBEGIN(readability-identifier-naming)

// Puts the seeds in the corpus's folder.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  using namespace kgtrain;
  const char* corpus = std::getenv("KGTRAIN_CORPUS");
  if (corpus == nullptr) return 0;
  char first_byte = 0;
  for (const Parser& parser : KGTRAIN_PARSERS()) {
    for (const std::string& seed : parser.seeds) {
      const std::string input = first_byte + read_file(in_checkout(seed));
      write_bytes(std::filesystem::path(corpus) / hash_of_bytes(input), input);
    }
    ++first_byte;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const std::vector<kgtrain::Parser> kParsers = kgtrain::KGTRAIN_PARSERS();
  if (size == 0) return -1;
  accepts(kParsers[bytes[0] % kParsers.size()], {reinterpret_cast<const char*>(bytes) + 1, size - 1});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
