import { mount } from 'svelte';
import { live } from './api/live.svelte';
import App from './App.svelte';
import { oriented } from './observatory/preference.svelte';
import { signalFirstInteraction } from './observatory/signals';

live.start();
mount(App, { target: document.body });
if (!oriented.on) signalFirstInteraction();
