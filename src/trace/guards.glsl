// Stand-ins for the operations that GLSL leaves undefined for some arguments. Each tests its arguments, and for bad
// ones gives one of three results that a GPU might: a harmless one, the one of IEEE arithmetic, and another.

// The first guard that misbehaves, the one after the last, and which way: 1 or 2. All others are harmless.
uniform vec3 _probeWild;
// NaN and infinity, which no compiler can fold away here.
uniform vec2 _probeOdd;
// Whether a guard has let a NaN or an infinity out.
bool _probeIsSpoilt = false;
// As good as infinite, with a finite square.
const float _probeHuge = 1.0e18;

int _probeMagnitude(float x) { return floatBitsToInt(x) & 0x7fffffff; }
bool _probeIsFinite(float x) { return _probeMagnitude(x) < 0x7f800000; }
bool _probeIsNan(float x) { return _probeMagnitude(x) > 0x7f800000; }

float _probePick(int guard, float harmless, float ieee, float other) {
  bool isWild = all(bvec2(float(guard) >= _probeWild.x, float(guard) < _probeWild.y));
  float wild = _probeWild.z < 1.5 ? ieee : other;
  return isWild ? wild : harmless;
}

float _probeUnless(bool isBad, float right, int guard, float harmless, float ieee, float other) {
  float picked = _probePick(guard, harmless, ieee, other);
  _probeIsSpoilt = any(bvec2(_probeIsSpoilt, all(bvec2(isBad, !_probeIsFinite(picked)))));
  return isBad ? picked : right;
}

float _probeUnwritten(int guard) { return _probePick(guard, 0.0, 0.7, 3.3); }

float _probeFinite(int guard, float x) {
  bool isNan = _probeIsNan(x);
  float huge = x > 0.0 ? _probeHuge : -_probeHuge;
  return _probeUnless(!_probeIsFinite(x) && !_probeIsSpoilt, x, guard, isNan ? 0.0 : huge, x, isNan ? 1.0 : x);
}

float _probeDivide(int guard, float x, float y) {
  bool isNan = x == 0.0;
  float ieee = isNan ? _probeOdd.x : sign(x) * _probeOdd.y;
  return _probeUnless(y == 0.0, x / y, guard, sign(x) * _probeHuge, ieee, isNan ? 1.0 : ieee);
}

float _probeMod(int guard, float x, float y) { return _probeUnless(y == 0.0, mod(x, y), guard, 0.0, _probeOdd.x, x); }

// An integer has no NaN. GPUs give zero, all bits set, or some other number.
int _probeAnyInt(int guard) { return int(_probePick(guard, 0.0, -1.0, 1001.0)); }
int _probeDivideInt(int guard, int x, int y) { return y == 0 ? _probeAnyInt(guard) : x / y; }
int _probeModInt(int guard, int x, int y) { return y == 0 ? _probeAnyInt(guard) : x % y; }
uint _probeDivideUint(int guard, uint x, uint y) { return y == 0u ? uint(_probeAnyInt(guard)) : x / y; }
uint _probeModUint(int guard, uint x, uint y) { return y == 0u ? uint(_probeAnyInt(guard)) : x % y; }

float _probeSqrt(int guard, float x) {
  float root = sqrt(abs(x));
  return _probeUnless(x < 0.0, root, guard, 0.0, _probeOdd.x, root);
}

float _probeInverseSqrt(int guard, float x) {
  float root = inversesqrt(abs(x));
  return _probeUnless(x <= 0.0, root, guard, _probeHuge, x < 0.0 ? _probeOdd.x : _probeOdd.y, root);
}

float _probeLog2(int guard, float x) {
  float power = log2(abs(x));
  return _probeUnless(x <= 0.0, power, guard, -_probeHuge, x < 0.0 ? _probeOdd.x : -_probeOdd.y, power);
}

float _probeLog(int guard, float x) { return _probeLog2(guard, x) * 0.69314718; }

float _probePow(int guard, float x, float y) {
  float power = pow(abs(x), y);
  if (x == 0.0) return _probeUnless(y <= 0.0, 0.0, guard, y < 0.0 ? _probeHuge : 1.0, y < 0.0 ? _probeOdd.y : _probeOdd.x, 0.0);
  return _probeUnless(x < 0.0, power, guard, 0.0, _probeOdd.x, power);
}

float _probeAsin(int guard, float x) {
  float angle = asin(clamp(x, -1.0, 1.0));
  return _probeUnless(abs(x) > 1.0, angle, guard, angle, _probeOdd.x, 0.0);
}

float _probeAcos(int guard, float x) {
  float angle = acos(clamp(x, -1.0, 1.0));
  return _probeUnless(abs(x) > 1.0, angle, guard, angle, _probeOdd.x, 1.5707963);
}

float _probeAcosh(int guard, float x) { return _probeUnless(x < 1.0, acosh(x), guard, 0.0, _probeOdd.x, 1.0); }

float _probeAtanh(int guard, float x) {
  return _probeUnless(abs(x) >= 1.0, atanh(x), guard, sign(x) * _probeHuge, _probeOdd.x, 0.0);
}

float _probeAtan(int guard, float y, float x) {
  return _probeUnless(abs(x) + abs(y) == 0.0, atan(y, x), guard, 0.0, _probeOdd.x, 1.5707963);
}

// One component of a vector.
float _probeNormalize(int guard, float x, float squaredLength) {
  return _probeUnless(squaredLength == 0.0, x * inversesqrt(squaredLength), guard, 0.0, _probeOdd.x, 0.5);
}

// Most GPUs follow the formula when the edges are reversed, and some compare with each edge first.
// With equal edges the two differ only at the edge itself.
float _probeSmoothstep(int guard, float low, float high, float x) {
  float t = low == high ? step(low, x) : clamp((x - low) / (high - low), 0.0, 1.0);
  float formula = t * t * (3.0 - 2.0 * t);
  return _probeUnless(low >= high, formula, guard, formula, float(x > low), float(x >= high));
}

float _probeClamp(int guard, float x, float low, float high) {
  float usual = min(max(x, low), high);
  return _probeUnless(low > high, usual, guard, usual, low, min(max(x, high), low));
}

// Makes it plain to see when an infinity is written, or a NaN that no guard made.
float _probeExposed(float x) {
  if (_probeIsFinite(x) || _probeWild.z == 0.0) return x;
  if (_probeIsNan(x)) return _probeIsSpoilt ? x : 0.5;
  return float(x < 0.0);
}
