// Access, special members, inheritance and incomplete types.
class Account { int balance; public: Account(int); Account(const Account &) = delete; void deposit(); int read() const; };
struct Shape { virtual float area() const = 0; };
struct Circle : Shape { float area() override; };
//                            ^^^^ error: invalid-override
struct Node { Node next; };
//                 ^^^^ error: incomplete-type
struct Holder { int &target; Holder() {} };
//                                    ^ error: missing-initializer
class Hidden : Shape { float area() const; };
void Account::withdraw() {}
//            ^^^^^^^^ error: no-matching-declaration
int Account::read() const { return balance = 0; }
//                                 ^^^^^^^ error: not-assignable
int main() {
    Account a(1);
    a.balance = 1;
//    ^^^^^^^ error: inaccessible
    Account b;
//          ^ error: no-matching-constructor
    Account c = a;
//              ^ error: deleted-function
    const Account &view = a;
    view.deposit();
//       ^^^^^^^ error: no-matching-function
    Account::deposit();
//           ^^^^^^^ error: missing-object
    int n = a.read;
//          ^^^^^^ error: missing-call
    Shape shape;
//        ^^^^^ error: abstract-class
    Shape *base = new Hidden;
//                ^^^^^^^^^^ error: inaccessible
}
