export function ProfilePane() {
  return null;
}
