/** A yes or no that this browser remembers. Where storage is forbidden, it lasts as long as the page. */
class Preference {
  readonly #key: string;
  #on = $state(false);

  constructor(name: string) {
    this.#key = `human42.${name}`;
    try {
      this.#on = localStorage.getItem(this.#key) === 'true';
    } catch {
      // It starts as no.
    }
  }

  get on() {
    return this.#on;
  }

  set on(on: boolean) {
    this.#on = on;
    try {
      localStorage.setItem(this.#key, String(on));
    } catch {
      // It is not remembered.
    }
  }
}

export const oriented = new Preference('oriented');
export const textView = new Preference('text-view');
