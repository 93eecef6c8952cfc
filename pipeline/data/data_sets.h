#pragma once

#include <filesystem>
#include <string>
#include <vector>

// The public data sets that the shipped configurations read, and where their makers publish them.
namespace kgtrain {

// One download.
struct DataSource {
  enum class Kind {
    kFile,    // It is the one file of `files`.
    kArchive  // It holds `files`, in any of its folders.
  };

  std::string url;
  std::vector<std::string> files;
  Kind kind = Kind::kFile;
};

// Files that people keep in place of an official one. The first is replaced by it, and the others are then
// not needed.
struct Derivation {
  std::vector<std::string> files;
  std::string official;
  std::string difference;  // Ends the sentence "it reads OFFICIAL, which ...".
};

struct DataSet {
  std::string name;  // With its makers.
  std::string licence;
  std::string folder;  // Within `data`. It holds all the files.
  std::vector<DataSource> sources;
  std::vector<Derivation> derivations;
};

struct OfficialFile {
  const DataSet* set = nullptr;
  const DataSource* source = nullptr;
  std::filesystem::path path;
  const Derivation* derivation = nullptr;  // That of the input which it stands for, if any.
};

// What supplies a stage's input: the file itself, the one that it is a gzipped copy of or was derived from,
// or all the files of an archive's folder. Empty for any other input.
std::vector<OfficialFile> official_files(const std::filesystem::path& data,
                                         const std::filesystem::path& input);

}  // namespace kgtrain
