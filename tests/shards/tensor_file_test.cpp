#include "shards/checkpoint/tensor_file.h"

#include <ATen/ops/arange.h>
#include <gtest/gtest.h>

#include "base/files.h"
#include "shards/checkpoint/snapshot.h"
#include "tests/support/devices.h"
#include "tests/support/shared_folder.h"

namespace kgtrain {
namespace {

// `whole` in runs of `run` elements, dealt to the ranks in turn and listed backwards.
LogicalTensor balanced(const std::string& name, const Tensor& whole, std::int64_t run) {
  LogicalTensor tensor{name, whole.sizes().vec(), whole.scalar_type()};
  for (std::int64_t offset = test_world().rank() * run; offset < whole.numel();
       offset += test_world().size() * run) {
    tensor.pieces.push_back({offset, whole.view({-1}).slice(0, offset, offset + run)});
  }
  std::ranges::reverse(tensor.pieces);
  return tensor;
}

class TensorFileTest : public testing::Test {
 protected:
  SharedFolder folder;
  std::filesystem::path path = folder.path() / "a: b.h5";
  Tensor table = at::arange(7001 * 101, at::kFloat).view({7001, 101});
};

TEST_F(TensorFileTest, RoundTripsEveryTypeAndShape) {
  const std::map<std::string, Tensor> tensors{{"model/a/table", table},
                                              {"ids", at::arange(5, at::kLong)},
                                              {"small", at::arange(6, at::kInt).view({2, 3})},
                                              {"text", at::arange(200, at::kByte)},
                                              {"scalar", at::arange(3, 4, at::kLong).view(at::IntArrayRef{})},
                                              {"empty", empty_tensor({0, 4})}};
  std::vector<LogicalTensor> listed;
  listed.reserve(tensors.size());
  for (const auto& [name, whole] : tensors) listed.push_back(balanced(name, whole, 300001));
  const Attributes attributes{{"empty", ""}, {"long", std::string(100000, 'x')}, {"name", "P²"}};
  write_tensor_file(test_world(), path, listed, attributes);

  const TensorFileReader reader(path);
  reader.verify();
  EXPECT_EQ(reader.attributes(), attributes);
  EXPECT_EQ(reader.names().size(), tensors.size());
  for (const auto& [name, whole] : tensors) EXPECT_TRUE(reader.read(name).equal(whole)) << name;
  EXPECT_TRUE(reader.read_rows("model/a/table", 600, 700).equal(table.slice(0, 600, 700)));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(TensorFileTest, TheBytesDoNotDependOnThePieces) {
  write_tensor_file(test_world(), path, {balanced("table", table, 101)});
  const LogicalTensor replicated{"table", {7001, 101}, at::kFloat, {{0, table}}, test_world().rank() != 0};
  write_tensor_file(test_world(), folder.path() / "whole.h5", {replicated});
  EXPECT_EQ(hash_of_file(path), hash_of_file(folder.path() / "whole.h5"));

  const LogicalTensor wanted = balanced("table", zero_tensor({7001, 101}), 37);
  TensorFileReader(path).read_into(wanted);
  for (const TensorPiece& piece : wanted.pieces) EXPECT_EQ(*piece.values.data_ptr<float>(), piece.offset);
}

TEST_F(TensorFileTest, PiecesAndTheirSnapshotComeFromAndReturnToEveryDevice) {
  for (const at::Device device : test_devices()) {
    const Tensor values = table.to(device).clone();
    const std::vector state{balanced("table", values, 300001)};
    write_tensor_file(test_world(), path, state);
    Snapshot snapshot(Snapshot::bytes_for(state));
    const std::vector<LogicalTensor> copy = snapshot.take(state);
    values.zero_();
    write_tensor_file(test_world(), folder.path() / "copy.h5", copy);
    EXPECT_EQ(hash_of_file(path), hash_of_file(folder.path() / "copy.h5"));

    TensorFileReader(path).read_into({"table", {7001, 101}, at::kFloat, {{0, values}}});
    EXPECT_TRUE(values.cpu().equal(table)) << device;
  }
}

TEST_F(TensorFileTest, RefusesAMissingTensorOrAnotherShape) {
  write_tensor_file(test_world(), path, {balanced("table", table, 1000)});
  const TensorFileReader reader(path);
  EXPECT_THROW(reader.read("chair"), InputError);
  EXPECT_THROW(reader.read_into({"table", {101, 7001}}), InputError);
  EXPECT_THROW(reader.read_into({"table", {7001, 101}, at::kInt}), InputError);
}

TEST_F(TensorFileTest, AGapBetweenPiecesLeavesNoFile) {
  const std::unique_ptr<Group> alone = test_world().split(test_world().rank());
  const std::filesystem::path own = folder.path() / std::to_string(test_world().rank());
  create_folder(own);
  EXPECT_THROW(write_tensor_file(*alone, own / "gap.h5", {{"table", {7002, 101}, at::kFloat, {{0, table}}}}),
               c10::Error);
  EXPECT_TRUE(std::filesystem::is_empty(own));
}

TEST_F(TensorFileTest, NoFlippedByteChangesWhatIsRead) {
  const Tensor values = at::arange(12, at::kFloat).view({3, 4});
  const Attributes attributes{{"step", "500"}};
  write_tensor_file(test_world(), path, {balanced("model/w", values, 5)}, attributes);
  const std::string original = read_file(path);
  File copy(folder.path() / std::to_string(test_world().rank()), File::Mode::kCreate);
  int caught = 0;
  for (std::size_t position = test_world().rank(); position < original.size();
       position += test_world().size()) {
    std::string bytes = original;
    bytes[position] ^= 0x10;
    copy.write_at(0, std::as_bytes(std::span(bytes)));
    try {
      const TensorFileReader reader(copy.path());
      EXPECT_TRUE(reader.read("model/w").equal(values)) << position;
      EXPECT_EQ(reader.attributes(), attributes) << position;
    } catch (const DamagedFile&) {
      ++caught;
    }
  }
  EXPECT_GT(test_world().sum(caught), 500);
  std::filesystem::resize_file(copy.path(), original.size() - 1);
  EXPECT_THROW(TensorFileReader{copy.path()}, DamagedFile);
}

}  // namespace
}  // namespace kgtrain
