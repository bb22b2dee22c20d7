#include "plants/tree/description.hpp"

#include <Eigen/Geometry>

namespace furiko {
namespace {

class Reader {
 public:
  explicit Reader(std::span<const double> numbers) : next_(numbers.begin()) {}

  double number() { return *next_++; }
  int whole() { return static_cast<int>(number()); }
  Vector<3> vector() { return {number(), number(), number()}; }

  Matrix<3> rotation() {
    const double w = number();
    const Vector<3> v = vector();
    return Eigen::Quaterniond(w, v.x(), v.y(), v.z()).toRotationMatrix();
  }

  Matrix<3> inertia() {
    Matrix<3> tensor = vector().asDiagonal();
    tensor(0, 1) = tensor(1, 0) = number();
    tensor(0, 2) = tensor(2, 0) = number();
    tensor(1, 2) = tensor(2, 1) = number();
    return tensor;
  }

  std::optional<JointDescription> joint() {
    enum Type { kFixed, kHinge, kSlide };
    const int type = whole();
    if (type == kFixed) return {};
    JointDescription joint{type == kHinge, vector(), vector(), number(), number(),
                           number(),       number(), number(), number(), number()};
    if (const int isLink = whole(); isLink >= 0) joint.isLink = isLink == 1;
    return joint;
  }

 private:
  std::span<const double>::iterator next_;
};

}  // namespace

TreeDescription unpackedTree(std::span<const double> numbers) {
  Reader read(numbers);
  TreeDescription tree{read.vector()};
  tree.bodies.resize(read.whole());
  for (BodyDescription& body : tree.bodies) {
    body = {read.whole(),  read.vector(), read.rotation(), read.joint(),
            read.number(), read.vector(), read.inertia()};
    body.outline.resize(read.whole());
    for (Ball& ball : body.outline) ball = {read.vector(), read.number()};
  }
  tree.motors.resize(read.whole());
  for (Motor& motor : tree.motors) motor = {read.whole(), read.number()};
  tree.footing = read.number();
  return tree;
}

}  // namespace furiko
