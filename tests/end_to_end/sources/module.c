int puts(const char*);
struct Pair { int first; long second; };
static const int table[] = {4, 9, 2};
int counter = 3;
const char* where = __FILE__;
double scale(double x) { return x * 3.5; }
__attribute__((cold)) long pick(struct Pair* pair, int i, int j) {
  puts("hello");
  if (__builtin_expect(i > j, 1)) counter = 7;
  return table[i] + pair->second;
}
