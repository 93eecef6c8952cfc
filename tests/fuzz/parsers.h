#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Our parsers and tokenizers, as libFuzzer (./run) and the seeded property tests both drive them.
namespace kgtrain {

struct Parser {
  std::string name;
  std::vector<std::string> seeds;  // Files that it accepts, relative to the checkout.
  // Reads the file, whose folder is its own, and requires what must hold of any result.
  void (*read)(const std::filesystem::path& file);
};

std::vector<Parser> text_parsers();
std::vector<Parser> graph_parsers();
std::vector<Parser> rdf_parsers();
std::vector<Parser> model_parsers();

std::filesystem::path in_checkout(const std::string& path);

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(std::string("it does not hold that ") + property);
}

// False if the parser refuses the bytes with an InputError that names a file. Any other failure is thrown.
bool accepts(const Parser& parser, std::string_view bytes);

// Overwrites, without waiting for the disk.
void write_bytes(const std::filesystem::path& file, std::string_view bytes);

}  // namespace kgtrain
