#include "base/files.h"

#include "base/net/digest.h"
#include "tests/support/input_files.h"

namespace kgtrain {
namespace {

using Files = InputFiles;

TEST_F(Files, ReadsAndWritesAtOffsets) {
  const auto path = write("f", "abcdef");
  File file(path, File::Mode::kUpdate);
  file.write_at(4, std::as_bytes(std::span(std::string_view("XYZ"))));
  std::string middle(3, '\0');
  file.read_at(2, std::as_writable_bytes(std::span(middle)));
  EXPECT_EQ(middle, "cdX");
  EXPECT_EQ(file.size(), 7);
  EXPECT_INPUT_ERROR(file.read_at(5, std::as_writable_bytes(std::span(middle))), "ends early, before byte 8");
  EXPECT_EQ(File(path, File::Mode::kCreate).size(), 0);
}

TEST_F(Files, ReplacingLeavesOpenReadersTheOldBytes) {
  const auto path = write("f", "old bytes");
  const File reader(path, File::Mode::kRead);
  replace_file(path, "new");
  EXPECT_EQ(read_file(path), "new");
  EXPECT_EQ(reader.size(), 9);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 1);
}

TEST_F(Files, FailuresNameThePathAndTheCause) {
  EXPECT_INPUT_ERROR(read_file(folder / "absent"),
                     "absent: cannot open: No such file or directory; check the path");
  EXPECT_INPUT_ERROR(read_file(folder), "Is a directory");
  EXPECT_THAT([&] { create_folder(write("f", "") / "below"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("below: cannot create the folder")));
  EXPECT_THAT([] { File("/dev/full", File::Mode::kUpdate).write_at(0, std::as_bytes(std::span("x"))); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("free some space")));
}

TEST_F(Files, HashesCoverTheWholeFile) {
  std::string bytes(700'000, 'a');
  const std::string before = hash_of_file(write("f", bytes));
  EXPECT_EQ(before, hash_of_bytes(bytes));
  bytes.back() = 'b';
  EXPECT_NE(hash_of_file(write("f", bytes)), before);
}

TEST_F(Files, DigestsEqualThePublishedValues) {
  EXPECT_EQ(sha256_of_file(write("f", "abc")),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(git_id_of_file(write("f", "")), "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391");
}

}  // namespace
}  // namespace kgtrain
