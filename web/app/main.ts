import { mount } from 'svelte';
import { live } from './api/live.svelte';
import App from './App.svelte';

live.start();
mount(App, { target: document.body });
